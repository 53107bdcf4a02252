// Which kernels this processor can run.
#ifndef WK_CPU_H
#define WK_CPU_H

#include <wakefx/wakefx.h>

wake_kernel wk_best_kernel(void);

#endif
