// One step of Montgomery reduction for p = c * 2^f - 1, by shifts and adds. Combinational.
//
// Both sides are in segments: a number is the sum of segment[k] * 2^(k * Segment). With q the value of the
// low Digit bits (their inner guard bits included), the step gives (t + q * p) / 2^Digit, plus addend_i.
// As p = -1 mod 2^Digit, that is (t - q) / 2^Digit + q * c * 2^(f - Digit).
// With fold_i low it gives t + addend_i, and with clear_i high addend_i alone.
module isolane_mont_fold #(
    parameter logic [31:0] Cofactor = 3,
    parameter int TwoPower = 72,
    parameter int Digit    = 36,  // a multiple of Segment, at most TwoPower
    parameter int Segment  = 36,
    parameter int Segments = 4,
    parameter int Guard    = 8    // at most Segment; the caller sees to it that no segment overflows
) (
    input  logic                     clear_i,  // never together with fold_i
    input  logic                     fold_i,
    input  logic [Segment+Guard-1:0] t_i[Segments],
    input  logic [Segment+Guard-1:0] addend_i[Segments],
    output logic [Segment+Guard-1:0] t_o[Segments]
);
  localparam int Bits    = Segment + Guard;
  localparam int Dropped = Digit / Segment;

  logic [Digit-1:0] q_low, q_guards;
  logic [Guard-1:0] carry_out;

  always_comb begin
    q_guards = '0;
    for (int k = 0; k < Dropped; k++) q_low[k*Segment+:Segment] = t_i[k][Segment-1:0];
    for (int k = 1; k < Dropped; k++) q_guards[k*Segment+:Guard] = t_i[k-1][Segment+:Guard];
    carry_out = t_i[Dropped-1][Segment+:Guard];
    if (!fold_i) {q_low, q_guards, carry_out} = '0;
  end

  // Bits [0, Segment) of q * 2^shift.
  function automatic logic [Bits-1:0] window(logic [Digit-1:0] q, int shift);
    if (shift >= Segment || shift <= -Digit) return '0;
    return {Guard'(0), shift >= 0 ? Segment'(q) << shift : Segment'(q >> -shift)};
  endfunction

  for (genvar k = 0; k < Segments; k++) begin : g_segment
    logic [Bits-1:0] above, kept;

    if (k + Dropped < Segments) begin : g_shifted
      assign above = t_i[k+Dropped];
    end else begin : g_top
      assign above = '0;
    end

    assign kept = clear_i ? '0 : fold_i ? above : t_i[k];

    always_comb begin
      t_o[k] = kept + addend_i[k];
      if (k == 0) t_o[k] += Bits'(carry_out);
      for (int place = 0; place < $clog2(Cofactor + 1); place++) begin
        if (Cofactor[place]) begin
          t_o[k] += window(q_low, TwoPower - Digit + place - k * Segment);
          if (Dropped > 1) t_o[k] += window(q_guards, TwoPower - Digit + place - k * Segment);
        end
      end
    end
  end

`ifndef SYNTHESIS
  initial assert (Digit <= TwoPower) else $fatal(1, "Digit exceeds TwoPower: p is not -1 mod 2^Digit, so q is wrong");
  initial assert (Digit % Segment == 0) else $fatal(1, "Digit is no multiple of Segment: a fold shifts too little");
  initial assert (Guard <= Segment) else $fatal(1, "Guard exceeds Segment: the guard bits of neighbours overlap");
`endif
endmodule
