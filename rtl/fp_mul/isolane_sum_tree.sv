// Adds Terms short numbers, PerStage at a time, in isolane_fp_pkg::tree_stages(Terms, PerStage) clocks.
module isolane_sum_tree #(
    parameter int Terms    = 4,
    parameter int PerStage = 2,
    parameter int TermBits = 36,
    parameter int SumBits  = TermBits + $clog2(Terms)
) (
    input  logic                clk_i,
    input  logic [TermBits-1:0] term_i[Terms],
    output logic [SumBits-1:0]  sum_o
);
  localparam int Stages = isolane_fp_pkg::tree_stages(Terms, PerStage);

  for (genvar stage = 0; stage <= Stages; stage++) begin : g_stage
    localparam int Count = isolane_fp_pkg::ceil_div(Terms, PerStage ** stage);
    localparam int Grown = TermBits + $clog2(PerStage ** stage);
    localparam int Bits  = stage == Stages || Grown > SumBits ? SumBits : Grown;

    for (genvar node = 0; node < Count; node++) begin : g_node
      logic [Bits-1:0] value;

      if (stage == 0) begin : g_leaf
        assign value = Bits'(term_i[node]);
      end else begin : g_sum
        localparam int Below  = isolane_fp_pkg::ceil_div(Terms, PerStage ** (stage - 1)) - node * PerStage;
        localparam int Inputs = Below < PerStage ? Below : PerStage;
        logic [Bits-1:0] addend[Inputs];
        logic [Bits-1:0] total;

        for (genvar k = 0; k < Inputs; k++) begin : g_addend
          assign addend[k] = Bits'(g_stage[stage-1].g_node[node*PerStage+k].value);
        end

        always_comb begin
          total = addend[0];
          for (int k = 1; k < Inputs; k++) total += addend[k];
        end

        always_ff @(posedge clk_i) value <= total;
      end
    end
  end

  assign sum_o = g_stage[Stages].g_node[0].value;
endmodule
