// The three requests. Each is a list of jobs, and a lane that ends one takes up the next.
#include "cssi.h"
#include "runtime/memory.h"
#include "runtime/request.h"
#include "runtime/shake.h"

enum purpose { STEP = 1, SALT, START }; // ahead of what is hashed

// Field 1. Field 0 has the roots.
static struct terms {
    uint32_t seed[2], version, depth, threshold, longest_trail, first, count;
} terms;

// A job of CSSI_LOCATE, in field 2: two trails with one end.
static const struct pair {
    struct {
        uint32_t start, length;
    } longer, shorter;
} *pairs;

static union {
    curve_t leaves[JOBS_PER_REQUEST];
    struct trail {
        uint32_t start, end, length; // the length is 0 if the trail was dropped
    } trails[JOBS_PER_REQUEST];
    struct collision {
        uint32_t first, second, evaluations, has_one_curve;
    } collisions[JOBS_PER_REQUEST];
} results;

static uint32_t salt;

struct lane {
    uint32_t job, leaf; // the leaf to which it walks next
    bool is_busy;
    // While it locates a collision: the first point's curve and image.
    curve_t first_curve;
    uint32_t first_image;
};

// Both set the lane's next leaf, or return false if the job is done.
struct kind {
    bool (*start)(struct lane *lane);
    bool (*go_on)(struct lane *lane, const curve_t *curve);
    size_t result_bytes;
};

static void hash(enum purpose purpose, const uint32_t *words, unsigned count, uint32_t digest[2]) {
    shake_init();
    shake_absorb(&(const uint8_t){purpose}, 1);
    shake_absorb_word(terms.seed[0]), shake_absorb_word(terms.seed[1]), shake_absorb_word(terms.version);
    for (unsigned k = 0; k < count; k++) shake_absorb_word(words[k]);
    shake_finish();
    shake_squeeze(digest, 2 * sizeof *digest);
}

static uint32_t hashed_leaf(enum purpose purpose, const uint32_t *words, unsigned count) {
    uint32_t digest[2];
    hash(purpose, words, count, digest);
    return (uint32_t)((uint64_t)ROOTS * digest[1] >> 32) << terms.depth | (digest[0] & ((1u << terms.depth) - 1));
}

static uint32_t image_of(const curve_t *curve) { return hashed_leaf(STEP, curve->words, CURVE_WORDS); }

static bool is_distinguished(uint32_t leaf) {
    uint32_t mixed = leaf ^ salt;
    mixed = (mixed ^ mixed >> 16) * 0x85ebca6bu;
    mixed = (mixed ^ mixed >> 13) * 0xc2b2ae35u;
    return (mixed ^ mixed >> 16) < terms.threshold;
}

static bool start_leaf(struct lane *lane) {
    lane->leaf = terms.first + lane->job;
    return true;
}

static bool note_leaf(struct lane *lane, const curve_t *curve) {
    results.leaves[lane->job] = *curve;
    return false;
}

static bool start_trail(struct lane *lane) {
    lane->leaf = hashed_leaf(START, &(const uint32_t){terms.first + lane->job}, 1);
    results.trails[lane->job] = (struct trail){.start = lane->leaf};
    return true;
}

static bool follow_trail(struct lane *lane, const curve_t *curve) {
    struct trail *trail = &results.trails[lane->job];
    trail->end = lane->leaf = image_of(curve);
    trail->length++;
    if (is_distinguished(lane->leaf)) return false;
    if (trail->length >= terms.longest_trail) trail->length = 0;
    return trail->length;
}

// The longer trail goes ahead until both have the same way left. Then they take turns.
static bool from_first(struct lane *lane) {
    const struct collision *found = &results.collisions[lane->job];
    const struct pair *pair = &pairs[lane->job];
    lane->leaf = found->first;
    if (found->evaluations < pair->longer.length - pair->shorter.length) return true;
    return found->first != found->second && found->evaluations < pair->longer.length + pair->shorter.length;
}

static bool start_locating(struct lane *lane) {
    results.collisions[lane->job] = (struct collision){pairs[lane->job].longer.start, pairs[lane->job].shorter.start, 0, 0};
    return from_first(lane);
}

static bool go_on_locating(struct lane *lane, const curve_t *curve) {
    struct collision *found = &results.collisions[lane->job];
    const uint32_t lead = pairs[lane->job].longer.length - pairs[lane->job].shorter.length, image = image_of(curve);
    if (found->evaluations++ < lead) {
        found->first = image;
    } else if ((found->evaluations - lead) % 2) {
        lane->first_curve = *curve, lane->first_image = image, lane->leaf = found->second;
        return true;
    } else if (image == lane->first_image) {
        found->has_one_curve = memcmp(curve, &lane->first_curve, sizeof *curve) == 0;
        return false;
    } else {
        found->first = lane->first_image, found->second = image;
    }
    return from_first(lane);
}

static unsigned run_jobs(const struct kind *kind) {
    struct lane lanes[LANES] = {0};
    for (uint32_t next = 0;;) {
        uint32_t leaves[LANES], busy = 0;
        for (unsigned k = 0; k < LANES; k++) {
            while (!lanes[k].is_busy && next < terms.count) lanes[k].job = next++, lanes[k].is_busy = kind->start(&lanes[k]);
            leaves[k] = lanes[k].leaf, busy += lanes[k].is_busy;
        }
        if (!busy) break;
        curve_t curves[LANES];
        walk_to_leaves(leaves, curves);
        for (unsigned k = 0; k < LANES; k++) lanes[k].is_busy = lanes[k].is_busy && kind->go_on(&lanes[k], &curves[k]);
    }
    response_write(&results, terms.count * kind->result_bytes);
    return NO_OBJECTION;
}

static bool take_problem(void) {
    const uint8_t *roots = request_field(0, ROOTS_BYTES), *given = request_field(1, sizeof terms);
    if (!roots || !given) return false;
    memcpy(&terms, given, sizeof terms);
    uint32_t digest[2];
    hash(SALT, NULL, 0, digest);
    salt = digest[0];
    return terms.depth >= LEAST_DEPTH && terms.depth <= MOST_DEPTH && terms.count <= JOBS_PER_REQUEST && take_roots(roots, terms.depth);
}

static bool is_leaf(uint32_t number) { return number >> terms.depth < ROOTS; }

static unsigned leaves(void) {
    if (!take_problem() || !is_leaf(terms.first) || !is_leaf(terms.first + terms.count - 1)) return WRONG_REQUEST;
    return run_jobs(&(const struct kind){start_leaf, note_leaf, sizeof(curve_t)});
}

static unsigned trails(void) {
    return take_problem() ? run_jobs(&(const struct kind){start_trail, follow_trail, sizeof(struct trail)}) : WRONG_REQUEST;
}

static unsigned locate(void) {
    if (!take_problem() || !(pairs = (const struct pair *)request_field(2, terms.count * sizeof *pairs))) return WRONG_REQUEST;
    for (const struct pair *pair = pairs; pair != pairs + terms.count; pair++) {
        const bool lengths_fit = pair->shorter.length <= pair->longer.length && pair->longer.length <= terms.longest_trail;
        if (!lengths_fit || !is_leaf(pair->longer.start) || !is_leaf(pair->shorter.start)) return WRONG_REQUEST;
    }
    return run_jobs(&(const struct kind){start_locating, go_on_locating, sizeof(struct collision)});
}

const struct handler scheme_handlers[] = {
    {OP_CSSI_LEAVES, OUTPUT, PUBLIC, leaves},
    {OP_CSSI_TRAILS, OUTPUT, PUBLIC, trails},
    {OP_CSSI_LOCATE, OUTPUT, PUBLIC, locate},
    {0},
};
