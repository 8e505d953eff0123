#include "lib/verifier/verifier.h"

const struct handler scheme_handlers[] = {{OP_VERIFY, VERDICT, PUBLIC, verify_signature}, {0}};
