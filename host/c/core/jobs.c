// A queue of verifications. Where the build has VERIFY_GROUP they go four to a request, each request behind the last.
#include "internal.h"

enum {
    FEWEST = 3,        // a group takes as long whatever its size, and that is longer than two verifications
    LONGEST = 1 << 24, // of a message in a group
};

struct group {
    struct request request;
    struct part parts[4 * SIGNATURES_IN_A_GROUP];
    uint8_t message_lengths[SIGNATURES_IN_A_GROUP][4], verdicts[SIGNATURES_IN_A_GROUP][4];
    struct isolane_job *after;
};

static struct part key_of(const struct isolane_job *job) { return (struct part){job->public_key, job->public_key_length}; }

static struct part signature_of(const struct isolane_job *job) { return (struct part){job->signature, job->signature_length}; }

// Until a job has been verified its status is an error, so that no path leaves it reading as valid.
static struct isolane_job *unverified_from(struct isolane_job *job) {
    while (job && job->status != ISOLANE_NOT_STARTED) job = job->next;
    return job;
}

// Of the jobs that are still to be verified, from `job` on. Returns how many it has.
static size_t gather(struct group *group, struct isolane_job *job) {
    const struct isolane_job *jobs[SIGNATURES_IN_A_GROUP];
    size_t count = 0;
    for (; count < SIGNATURES_IN_A_GROUP && (job = unverified_from(job)) && job->message_length <= LONGEST; job = job->next) {
        jobs[count++] = job;
    }
    group->after = job;
    group->request = (struct request){
        .opcode = OP_VERIFY_GROUP,
        .parts = group->parts,
        .part_count = 4 * count,
        .output_length = 4 * count,
        .outputs = {{group->verdicts[0], 0, 4 * count}},
    };
    for (size_t k = 0; k < count; k++) {
        store32(group->message_lengths[k], (uint32_t)jobs[k]->message_length);
        group->parts[3 * k] = key_of(jobs[k]);
        group->parts[3 * k + 1] = signature_of(jobs[k]);
        group->parts[3 * k + 2] = (struct part){group->message_lengths[k], 4};
        group->parts[3 * count + k] = (struct part){jobs[k]->message, jobs[k]->message_length};
        group->request.lengths += (uint32_t)(padded(jobs[k]->public_key_length) + padded(jobs[k]->signature_length) + 4);
    }
    return count;
}

static void verify_group(struct isolane_device *device, struct isolane_job *job, struct group *group, size_t count) {
    struct group next; // only a whole one can go ahead: a later job would join any other
    if (count == SIGNATURES_IN_A_GROUP && gather(&next, group->after) == count) group->request.next = &next.request;
    const enum isolane_status status = isolane_exchange(device, &group->request);
    if ((device->lacks_groups = status == ISOLANE_WRONG_SCHEME)) return;
    const uint32_t cycles = (uint32_t)device->cycles; // LONGEST keeps them within 32 bits
    for (uint32_t k = 0; k < count; k++, job = unverified_from(job)) {
        const uint32_t verdict = status ? 0 : load32(group->verdicts[k]);
        const bool is_rule = verdict != 0 && verdict <= UINT8_MAX;
        job->status = status ? status : verdict == STATUS_ACCEPT ? ISOLANE_VALID : is_rule ? ISOLANE_INVALID : ISOLANE_NONSENSE;
        job->detail = is_rule ? verdict : status == ISOLANE_FAULT ? device->detail : 0;
        job->cycles = status ? 0 : (cycles + k) / (uint32_t)count;
    }
}

static void verify_oldest(struct isolane_device *device, struct isolane_job *job) {
    struct group group;
    const size_t count = device->lacks_groups ? 0 : gather(&group, job);
    if (count >= FEWEST) verify_group(device, job, &group, count);
    if (job->status != ISOLANE_NOT_STARTED) return;

    const struct request request = {
        .opcode = OP_VERIFY,
        .lengths = (uint32_t)(job->public_key_length | job->signature_length << 16),
        .parts = (const struct part[]){key_of(job), signature_of(job)},
        .part_count = 2,
        .read = read_memory,
        .context = (void *)job->message,
        .read_length = job->message_length,
    };
    job->status = isolane_exchange(device, &request);
    if (job->status >= ISOLANE_INVALID || job->status == ISOLANE_FAULT) job->detail = device->detail, job->cycles = device->cycles;
}

void isolane_submit(struct isolane_device *device, struct isolane_job *job) {
    const enum isolane_status entered = isolane_enter(device);
    job->status = job->public_key_length ? isolane_verifiable(device, key_of(job), signature_of(job)) : ISOLANE_BAD_LENGTH;
    if (!job->status) job->status = ISOLANE_NOT_STARTED;
    job->detail = 0, job->cycles = 0, job->next = NULL;
    *(device->oldest ? &device->newest->next : &device->oldest) = job;
    device->newest = job;
    if (!entered) isolane_leave(device, ISOLANE_OK);
}

struct isolane_job *isolane_collect(struct isolane_device *device) {
    const enum isolane_status entered = isolane_enter(device);
    struct isolane_job *job = device->oldest;
    if (job && job->status == ISOLANE_NOT_STARTED) {
        if (entered) job->status = entered;
        else verify_oldest(device, job);
    }
    if (job) {
        device->oldest = job->next;
        device->detail = job->detail;
        device->accept = job->status == ISOLANE_VALID ? ISOLANE_ACCEPT : 0;
    }
    if (!entered) isolane_leave(device, ISOLANE_OK);
    return job;
}
