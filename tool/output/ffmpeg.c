// GIF and MP4, through an ffmpeg process.
//
// No shell is involved, and ffmpeg never sees the user's path: only the temporary file's, behind
// "file:", which keeps it from being read as an option or another protocol.

#include "movie.h"
#include "staged.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// GIF counts time in hundredths of a second, and browsers show a delay of 1 as a delay of 10.
enum { GIF_MAX_FPS = 50 };

typedef struct ffmpeg {
    staged *file;
    staged *lossless, *palette; ///< GIF: what the first pass leaves for the second
    pid_t process;              ///< 0 when none runs; else both pipes are open
    int frames_pipe, errors_pipe;
} ffmpeg;

typedef struct command {
    char *words[64];
    size_t count;
    char text[4 * PATH_MAX];
    size_t used;
} command;

static void add_word(command *line, const char *prefix, const char *word, size_t length) {
    char *at = line->text + line->used;
    line->used += (size_t)sprintf(at, "%s%.*s", prefix, (int)length, word) + 1;
    line->words[line->count++] = at;
}

static void add_words(command *line, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        add_word(line, "", words, length);
        words += length + (words[length] == ' ');
    }
}

// A file without a temporary is a device or pipe, which ffmpeg gets as its standard output.
static void add_file(command *line, const staged *file) {
    if (file->temporary)
        add_word(line, "file:", file->temporary, strlen(file->temporary));
    else
        add_words(line, "pipe:1");
}

static void begin_command(command *line) {
    add_words(line, "ffmpeg -nostdin -loglevel error -xerror -y");
}

static void add_raw_input(command *line, const output_movie_def *def) {
    char words[160];
    (void)snprintf(words, sizeof words,
                   "-f rawvideo -pixel_format rgb0 -video_size %dx%d -framerate %.9g -i pipe:0",
                   def->width, def->height, def->fps);
    add_words(line, words);
}

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

// Returns 0, or an error number.
static int spawn(ffmpeg *state, const command *line, int input, int errors) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    posix_spawn_file_actions_adddup2(&actions, fileno(state->file->stream), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    error = staged_start_writer(line->words, &actions, &state->process);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool start(output_movie *movie, const command *line, failure *why) {
    ffmpeg *state = movie->state;
    int frames[2] = {-1, -1}, errors[2] = {-1, -1};
    // Its error messages are read only at the end, so they must not block it when the pipe is full.
    bool piped = open_pipe(frames) && open_pipe(errors) &&
                 fcntl(errors[0], F_SETFL, O_NONBLOCK) == 0 &&
                 fcntl(errors[1], F_SETFL, O_NONBLOCK) == 0;
    int error = piped ? spawn(state, line, frames[0], errors[1]) : errno;
    close(frames[0]);
    close(errors[1]);
    state->frames_pipe = frames[1];
    state->errors_pipe = errors[0];
    if (state->process)
        return true;
    close(frames[1]);
    close(errors[0]);
    return failure_set(why,
                       "%s: cannot run ffmpeg, which writes GIF and MP4: %s; install it, or "
                       "write .webp or numbered .png frames",
                       movie->path, error == ENOENT ? "it is not on PATH" : strerror(error));
}

// Ends its input and waits for it.
static bool finish(output_movie *movie, failure *why) {
    ffmpeg *state = movie->state;
    close(state->frames_pipe);
    int status = 0;
    while (waitpid(state->process, &status, 0) < 0 && errno == EINTR) {
    }
    state->process = 0;
    staged_forget_writer();
    char message[400] = "";
    ssize_t length = read(state->errors_pipe, message, sizeof message - 1);
    close(state->errors_pipe);
    message[strcspn(message, "\r\n")] = '\0';
    if (WIFSIGNALED(status))
        return failure_set(why, "%s: ffmpeg was ended by signal %d (%s), so nothing was written",
                           movie->path, WTERMSIG(status), strsignal(WTERMSIG(status)));
    // It can exit with 0 after failing to write the end of a file, but it then prints an error.
    if (length > 0)
        return failure_set(why, "%s: ffmpeg failed, so nothing was written: %s", movie->path,
                           message);
    return status == 0 ||
           failure_set(why, "%s: ffmpeg failed with status %d, so nothing was written", movie->path,
                       WEXITSTATUS(status));
}

static bool add_frame(output_movie *movie, const uint8_t *rgba, failure *why) {
    const ffmpeg *state = movie->state;
    size_t left = 4 * (size_t)movie->def.width * (size_t)movie->def.height;
    while (left > 0) {
        ssize_t written = write(state->frames_pipe, rgba, left);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return finish(movie, why) &&
                   failure_set(why, "%s: ffmpeg stopped early, so nothing was written",
                               movie->path);
        rgba += written;
        left -= (size_t)written;
    }
    return true;
}

static bool commit_file(output_movie *movie, failure *why) {
    ffmpeg *state = movie->state;
    if (!finish(movie, why))
        return false;
    staged *file = state->file;
    state->file = NULL;
    bool written = !file->temporary || lseek(fileno(file->stream), 0, SEEK_END) > 0 ||
                   failure_set(why, "%s: ffmpeg wrote nothing", movie->path);
    return staged_finish(file, written, why);
}

static bool open_mp4(output_movie *movie, failure *why) {
    ffmpeg *state = movie->state;
    state->file = staged_open(movie->path, why);
    if (!state->file)
        return false;
    command line = {0};
    begin_command(&line);
    add_raw_input(&line, &movie->def);
    // Players want 4:2:0, whose sides are even.
    add_words(&line,
              "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p "
              "-c:v libx264 -preset fast -crf 17 -colorspace bt709 -color_primaries bt709 "
              "-color_trc iec61966-2-1 -f mp4 -movflags");
    add_words(&line, state->file->temporary ? "+faststart" : "+frag_keyframe+empty_moov");
    add_file(&line, state->file);
    return start(movie, &line, why);
}

// The palette is made from all frames. They wait on disk, since a single pass would fill memory.
static bool open_gif(output_movie *movie, failure *why) {
    ffmpeg *state = movie->state;
    state->file = staged_open(movie->path, why);
    state->lossless = state->file ? staged_open_scratch(state->file, why) : NULL;
    state->palette = state->lossless ? staged_open_scratch(state->file, why) : NULL;
    if (!state->palette)
        return false;
    command line = {0};
    begin_command(&line);
    output_movie_def thinned = movie->def;
    thinned.fps = fmin(thinned.fps, GIF_MAX_FPS);
    add_raw_input(&line, &thinned);
    add_words(&line, "-c:v ffv1 -level 1 -pix_fmt bgr0 -f nut");
    add_file(&line, state->lossless);
    add_words(&line, "-vf palettegen -c:v rawvideo -f nut");
    add_file(&line, state->palette);
    return start(movie, &line, why);
}

// Above GIF_MAX_FPS, only the first frame in each interval of the GIF is kept.
static bool add_gif_frame(output_movie *movie, const uint8_t *rgba, failure *why) {
    double number = (double)movie->frames, fps = movie->def.fps;
    return floor(number * GIF_MAX_FPS / fps) == floor((number - 1) * GIF_MAX_FPS / fps) ||
           add_frame(movie, rgba, why);
}

static bool commit_gif(output_movie *movie, failure *why) {
    const ffmpeg *state = movie->state;
    if (!finish(movie, why))
        return false;
    command line = {0};
    begin_command(&line);
    add_words(&line, "-f nut -i");
    add_file(&line, state->lossless);
    add_words(&line, "-f nut -i");
    add_file(&line, state->palette);
    // An ordered dither stays still from frame to frame, where error diffusion crawls.
    add_words(&line, "-filter_complex paletteuse=dither=bayer:bayer_scale=3 -f gif");
    add_file(&line, state->file);
    return start(movie, &line, why) && commit_file(movie, why);
}

static void release(output_movie *movie) {
    ffmpeg *state = movie->state;
    if (state->process) {
        failure expected;
        kill(state->process, SIGKILL);
        finish(movie, &expected);
    }
    staged_discard(state->palette);
    staged_discard(state->lossless);
    staged_discard(state->file);
}

const movie_encoder mp4_encoder = {sizeof(ffmpeg), open_mp4, add_frame, commit_file, release};
const movie_encoder gif_encoder = {sizeof(ffmpeg), open_gif, add_gif_frame, commit_gif, release};
