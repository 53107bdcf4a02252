// Bodies under each other's gravity.
#include "nbody.h"

static void attract(wks_nbody *system) {
    wks_point_mass *all = system->bodies;
    for (int32_t i = 0; i < system->count; i++)
        all[i].acceleration = (wks_vec){0};
    for (int32_t i = 0; i < system->count; i++) {
        for (int32_t j = i + 1; j < system->count; j++) {
            wks_vec gap = wks_sub(all[j].position, all[i].position);
            double square = wks_dot(gap, gap) + system->softening * system->softening;
            if (square < 1e-30)
                continue;
            wks_vec pull = wks_scale(gap, system->constant / (square * sqrt(square)));
            all[i].acceleration = wks_add(all[i].acceleration, wks_scale(pull, all[j].mass));
            all[j].acceleration = wks_add(all[j].acceleration, wks_scale(pull, -all[i].mass));
        }
    }
}

static void kick(wks_nbody *system, double dt) {
    for (wks_point_mass *p = system->bodies; p < system->bodies + system->count; p++)
        p->velocity = wks_add(p->velocity, wks_scale(p->acceleration, dt));
}

// Yoshida's three leapfrog steps: fourth order, reversible, and with no drift in energy.
static void integrate(wks_nbody *system, double dt) {
    static const double shares[] = {1.3512071919596578, -1.7024143839193155, 1.3512071919596578};
    for (int part = 0; part < 3; part++) {
        double h = shares[part] * dt;
        kick(system, h / 2);
        for (wks_point_mass *p = system->bodies; p < system->bodies + system->count; p++)
            p->position = wks_add(p->position, wks_scale(p->velocity, h));
        attract(system);
        kick(system, h / 2);
    }
}

void wks_nbody_start(wks_nbody *system) {
    system->step = 0;
    attract(system);
}

void wks_nbody_seek(wks_nbody *system, double seconds) {
    int64_t goal = (int64_t)floor(seconds * WKS_NBODY_RATE);
    while (system->count > 0 && system->step != goal) {
        int direction = goal > system->step ? 1 : -1;
        integrate(system, (double)direction / WKS_NBODY_RATE);
        system->step += direction;
    }
}

wks_vec wks_nbody_position(const wks_nbody *system, int32_t index, double seconds) {
    const wks_point_mass *p = &system->bodies[index];
    double dt = seconds - (double)system->step / WKS_NBODY_RATE;
    return wks_add(p->position,
                   wks_scale(wks_add(p->velocity, wks_scale(p->acceleration, dt / 2)), dt));
}
