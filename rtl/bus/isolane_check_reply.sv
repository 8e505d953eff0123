// Takes the replies to a check's frames, and keeps the result that the last one has. docs/protocol.md gives its layout.
module isolane_check_reply (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        valid_i,  // every word is taken
    input  logic [31:0] data_i,
    input  logic        last_i,
    output logic        ends_o,   // one clock: the reply to the last frame has passed
    output logic        accepts_o,
    output logic        rejects_o,
    output isolane_check_pkg::result_t result_o
);
  localparam logic [3:0] Index = 2, Status = 3, Detail = 4, Started = 5, Finished = 7, Crc = 9;

  logic [3:0] position_q;
  logic is_final_q, borrow_q;

  always_ff @(posedge clk_i) begin
    ends_o <= valid_i && last_i && is_final_q;
    accepts_o <= result_o.status == isolane_soc_pkg::StatusAccept;
    rejects_o <= result_o.status == isolane_soc_pkg::StatusReject;
    if (valid_i) begin
      position_q <= last_i ? '0 : position_q + 4'(position_q != Crc);
      case (position_q)
        Index: is_final_q <= data_i[31];
        Status: result_o.status <= data_i;
        Detail: result_o.detail <= data_i;
        Started: result_o.cycles[31:0] <= data_i;
        Started + 4'd1: result_o.cycles[63:32] <= data_i;
        Finished: {borrow_q, result_o.cycles[31:0]} <= 33'(data_i) - 33'(result_o.cycles[31:0]);
        Finished + 4'd1: result_o.cycles[63:32] <= data_i - result_o.cycles[63:32] - 32'(borrow_q);
        default: ;
      endcase
      // A reply without a result, as when the frames' index has overflowed, leaves no status standing.
      if (last_i && position_q != Crc) {result_o.status, accepts_o, rejects_o} <= '0;
      if (last_i) is_final_q <= 1'b0;
    end
    if (rst_i) {position_q, is_final_q, ends_o} <= '0;
  end
endmodule
