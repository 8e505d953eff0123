// A check is a verification whose bytes arrive bare: the signature, padded to a word, and then the message.
package isolane_check_pkg;
  typedef struct packed {
    logic        last;
    logic [ 2:0] bytes;  // 4, or on the last beat from 0 to 4
    logic [31:0] data;
  } beat_t;

  // The host's writes, each for one clock.
  typedef struct packed {
    logic        start, lock, key;
    logic [ 5:0] key_index;
    logic [31:0] word;
  } orders_t;

  typedef struct packed {logic verified, streamed, done, room, busy;} flags_t;  // as in CHECK_STATUS

  typedef struct packed {
    logic [31:0] status, detail;
    logic [63:0] cycles;
  } result_t;
endpackage
