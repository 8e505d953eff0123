// One step of the reduction for p = c 2^f - 1 at full width, on any accumulator and any product:
//   2^Digit t' = t + q p + 2^Digit addend,   with q < 2^Digit (1 + 2^(Guard - Segment)).
// So after all passes R t = T + Q p: t is congruent to T / R, and below T / R + p (1 + 2^(Guard - Segment)).
// accumulator_proof shows that no segment overflows, which is assumed here.
module fold_proof
  import isolane_fp_pkg::*;
  import isolane_engine_pkg::*;
#(
    parameter int Guard = 8,
    localparam int Segment = Shape.segment, Bits = Segment + Guard,
    localparam int Segments = ceil_div(Shape.digit + Shape.width, Segment)
) (
    input logic            clear_i, fold_i,
    input logic [Bits-1:0] t_i[Segments], addend_i[Segments]
);
  localparam int Digit = Shape.digit, Dropped = Digit / Segment, Shift = Shape.two_power - Digit;
  localparam logic [31:0] Cofactor = 32'((Shape.modulus + 1) >> Shape.two_power);
  typedef logic [Segments*Segment+Digit+Bits:0] wide_t;
  typedef logic [Bits+3:0] exact_t;

  logic [Bits-1:0] t_o[Segments];
  wide_t           low, guards, q;

  isolane_mont_fold #(Cofactor, Shape.two_power, Digit, Segment, Segments, Guard) u_fold (.*);

  // The low Digit bits are q = low + guards. As q p = q c 2^f - q, the step drops them and adds q c 2^(f - Digit).
  always_comb begin
    {low, guards} = '0;
    for (int k = 0; k < Dropped; k++) low += wide_t'(t_i[k][Segment-1:0]) << k * Segment;
    for (int k = 1; k < Dropped; k++) guards += wide_t'(t_i[k-1] >> Segment) << k * Segment;
    q = low + guards;
    assume (!(clear_i && fold_i));
    assert (Shape.modulus + 1 == MaxWidth'(Cofactor) << Shape.two_power && Shift >= 0 && Dropped * Segment == Digit);
    assert (q < (wide_t'(1) << Digit) + (wide_t'(1) << Digit + Guard - Segment));
    assert ((low | guards) << Shift + $clog2(Cofactor + 1) >> Segments * Segment == 0);
    cover (fold_i && t_o[Segments-2][Segment]);
  end

  for (genvar k = 0; k < Segments; k++) begin : g_segment
    exact_t exact;

    always_comb begin
      exact = clear_i ? '0 : !fold_i ? exact_t'(t_i[k])
          : k + Dropped < Segments ? exact_t'(t_i[(k+Dropped)%Segments]) : '0;
      exact += exact_t'(addend_i[k]);
      if (k == 0) exact += fold_i ? exact_t'(t_i[Dropped-1] >> Segment) : '0;
      for (int place = 0; place < 32; place++) begin
        if (Cofactor[place]) begin
          exact += fold_i ? exact_t'(Segment'(low << Shift + place >> k * Segment)) : '0;
          exact += fold_i ? exact_t'(Segment'(guards << Shift + place >> k * Segment)) : '0;
        end
      end
      if (exact >> Bits == 0) assert (t_o[k] == Bits'(exact));
    end
  end
endmodule
