// A product in F_4^m by Horner's rule, DigitBits of b in each clock, with Karatsuba's three products over F_2.
module isolane_f4_multiplier
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input  logic     clk_i,
    input  logic     rst_i,
    input  logic     start_i,   // takes b_i, even while busy
    input  element_t a_i,       // steady while busy
    input  element_t b_i,
    output logic     busy_o,    // for Steps clocks after start_i
    output element_t product_o  // from then until the next start
);
  localparam int Steps = (FieldBits + DigitBits - 1) / DigitBits;

  typedef logic [DigitBits-1:0] digit_t;
  typedef logic [FieldBits+DigitBits-1:0] partial_t;

  // Three rows fill a LUT.
  function automatic partial_t times_digit(half_t value, digit_t digit);
    times_digit = '0;
    for (int first = 0; first < DigitBits; first += 3) begin
      partial_t rows = '0;
      for (int k = first; k < first + 3 && k < DigitBits; k++) rows ^= digit[k] ? partial_t'(value) << k : '0;
      times_digit ^= rows;
    end
  endfunction

  logic [1:0][Steps-1:0][DigitBits-1:0] b_q;
  logic [Steps-1:0] steps_q;  // a one for each that is left
  partial_t [1:0]   addend;
  partial_t         low;

  assign low       = times_digit(a_i[0], b_q[0][Steps-1]);
  assign addend[0] = low ^ times_digit(a_i[1], b_q[1][Steps-1]);
  assign addend[1] = low ^ times_digit(a_i[0] ^ a_i[1], b_q[0][Steps-1] ^ b_q[1][Steps-1]);
  assign busy_o    = steps_q[0];

  always_ff @(posedge clk_i) begin
    steps_q <= rst_i ? '0 : start_i ? '1 : steps_q >> 1;
    for (int half = 0; half < 2; half++) begin
      if (start_i) begin
        b_q[half]       <= (Steps * DigitBits)'(b_i[half]);
        product_o[half] <= '0;
      end else if (busy_o) begin
        b_q[half]       <= b_q[half] << DigitBits;
        product_o[half] <= half_t'(fold(wide_t'(partial_t'({product_o[half], digit_t'(0)} ^ addend[half]))));
      end
    end
  end

`ifndef SYNTHESIS
  initial assert (DigitBits + $clog2(ModulusTail + 1) <= FieldBits + 1) else $fatal(1, "one fold does not reduce a step");
`endif
endmodule
