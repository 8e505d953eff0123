// The mailbox's second way in, for frames that logic on the same chip makes: a word per clock, and no CRC.
package isolane_mailbox_pkg;
  typedef struct packed {
    logic        held;     // from before a request's first word until its last frame is closed; no byte may arrive
    logic        put;      // `word` goes to `address` of the next slot, which must be free
    logic        close;    // that slot holds a frame, whose size in words is `word`
    logic [7:0]  address;
    logic [31:0] word;
  } plain_t;

  typedef struct packed {
    logic free;   // the next slot takes words
    logic spare;  // no frame waits in the one after it
  } space_t;
endpackage
