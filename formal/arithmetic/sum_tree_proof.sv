// Each node is the exact sum of its own children, a clock later. Every term is some node's child, and the root is the
// output.
module sum_tree_proof #(
    parameter int Terms = 4, PerStage = 2, TermBits = 8
) (
    input logic                clk_i,
    input logic [TermBits-1:0] term_i[Terms]
);
  localparam int Stages = isolane_fp_pkg::tree_stages(Terms, PerStage), SumBits = TermBits + $clog2(Terms);
  typedef logic [SumBits+1:0] wide_t;

  logic [SumBits-1:0] sum_o;
  wide_t              values[Stages+1][Terms];

  isolane_sum_tree #(Terms, PerStage, TermBits) u_tree (.*);

  for (genvar stage = 0; stage <= Stages; stage++) begin : g_stage
    for (genvar node = 0; node < Terms; node++) begin : g_node
      if (stage == 0) begin : g_term
        assign values[0][node] = wide_t'(term_i[node]);
      end else if (node * PerStage ** stage >= Terms) begin : g_absent
        assign values[stage][node] = '0;
      end else begin : g_sum
        wide_t total, expected;
        logic  known;

        assign values[stage][node] = wide_t'(stage == Stages ? sum_o : u_tree.g_stage[stage].g_node[node].value);

        always_comb begin
          total = '0;
          for (int k = node * PerStage; k < (node + 1) * PerStage && k < Terms; k++) total += values[stage-1][k];
        end

        always_ff @(posedge clk_i) expected <= total;
        history #(.Clocks(stage)) u_age (.clk_i, .now_i(1'b0), .then_o(), .known_o(known));

        always_comb if (known) begin
          assert (values[stage][node] == expected);
          cover (expected[TermBits-1]);
        end
      end
    end
  end
endmodule
