// Types shared by the field arithmetic, and the sizes that follow from a datapath's shape.
package isolane_fp_pkg;

  localparam int MaxWidth = 1024;
  /* verilator lint_off UNUSEDPARAM */  // in a flex build
  localparam int KaratsubaRows = 4;  // three of coefficients, which overlap their neighbours, and one of logic
  /* verilator lint_on UNUSEDPARAM */

  typedef struct packed {
    logic [MaxWidth-1:0] modulus;  // p = c * 2^two_power - 1
    int two_power;
    int width;             // bits of a lazily reduced, unsigned element of F_p
    int tile_x;            // one DSP block multiplies tile_x by tile_y bits
    int tile_y;
    int digit;             // bits of x taken per pass: a multiple of tile_x and of segment
    int passes;            // the Montgomery radix is R = 2^(digit * passes) > 2^width
    int segment;           // bits per carry chain in the accumulator
    int rows_per_stage;    // rows added per pipeline stage; 2 gives plain carry chains
    int adder_chunk;       // bits per carry chain in a full-width adder
    int adder_stages;      // 1 or 2
    int tile_input_stage;  // 0 or 1
    int karatsuba;         // 1: isolane_karatsuba_product, with limbs of tile_x bits; 0: isolane_digit_product
  } shape_t;

  typedef enum logic [1:0] {
    ProductNone,
    ProductMul,     // (a0 b0 - a1 b1, a0 b1 + a1 b0): 2 * passes clocks
    ProductSquare,  // ((a0 + a1)(a0 - a1), 2 a0 a1): passes clocks
    ProductPair     // (a0 b0, a1 b1), two independent F_p products: passes clocks
  } product_e;

  // The multiple of p that an adder puts on top of a + b or a - b.
  typedef enum logic [2:0] {
    Offset2P,
    Offset4P,
    Offset8P,
    Offset16P,
    OffsetNone,
    OffsetP,
    OffsetMinusP
  } offset_e;

  // How one half (real or imaginary) of the F_p^2 adder treats its operands.
  typedef struct packed {
    logic clear_a;
    logic clear_b;
    logic subtract;
  } half_control_t;

  typedef struct packed {
    product_e      product;   // other than ProductNone: the fields below are ignored
    logic          add;       // the sum is a result
    logic          cross_b;   // exchange the halves of b first
    logic          less_p;    // subtract p, wrapping below zero
    logic          restore;   // add p back to a half that has wrapped
    half_control_t im;
    half_control_t re;
  } alu_control_t;

  function automatic int ceil_div(int dividend, int divisor);
    return (dividend + divisor - 1) / divisor;
  endfunction

  // Neighbouring tile products overlap, so those of one x tile are dealt out over several rows.
  function automatic int product_rows(int digit, int tile_x, int tile_y);
    return digit / tile_x * ceil_div(tile_x + tile_y, tile_y);
  endfunction

  function automatic int tree_stages(int rows, int rows_per_stage);
    int stages = 0;
    for (int left = rows; left > 1; left = ceil_div(left, rows_per_stage)) stages++;
    return stages;
  endfunction

endpackage
