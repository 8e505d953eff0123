// First-in, first-out queue in block RAM. It yields one entry every other clock at most, so that
// take_i reaches one flip-flop and nothing else.
module isolane_command_queue #(
    parameter int Width = 49,
    parameter int Depth = 512  // a power of two
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             push_i,  // only while ready_o
    input  logic [Width-1:0] data_i,
    output logic             ready_o,
    output logic             valid_o,
    output logic [Width-1:0] head_o,
    input  logic             take_i,  // only while valid_o
    output logic             empty_o
);
  localparam int IndexBits = $clog2(Depth);

  (* no_rw_check *) logic [Width-1:0] entries_q[Depth];
  logic [Width-1:0]     staged_q;
  logic [IndexBits-1:0] write_index_q, read_index_q, stored;
  logic                 staged_valid_q, read;

  assign stored  = write_index_q - read_index_q;
  assign read    = !staged_valid_q && write_index_q != read_index_q;
  assign empty_o = write_index_q == read_index_q && !staged_valid_q && !valid_o;

  always_ff @(posedge clk_i) begin
    if (push_i) entries_q[write_index_q] <= data_i;
    if (read) staged_q <= entries_q[read_index_q];
    if (!valid_o) head_o <= staged_q;
  end

  always_ff @(posedge clk_i) begin
    if (push_i) write_index_q <= write_index_q + 1'b1;
    if (read) read_index_q <= read_index_q + 1'b1;
    staged_valid_q <= read || (staged_valid_q && valid_o);
    valid_o        <= valid_o ? !take_i : staged_valid_q;
    ready_o        <= stored < IndexBits'(Depth - 4);  // a clock late, hence the margin
    if (rst_i) {write_index_q, read_index_q, staged_valid_q, valid_o, ready_o} <= '0;
  end

`ifndef SYNTHESIS
  initial assert (Depth == 2 ** IndexBits)
    else $fatal(1, "Depth is no power of two: the indices run past the last entry");

  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (!push_i || ready_o) else $error("push while not ready: a command may be overwritten");
      assert (!take_i || valid_o) else $error("take while not valid: the caller acts on a stale command");
    end
  end
`endif
endmodule
