// Turns response words into SLIP frames (RFC 1055). Between words it answers a poll with "idle" or "busy",
// and it says "ready" the first time that the device is idle after a reset.
module isolane_slip_encoder (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        valid_i,
    output logic        ready_o,
    input  logic [31:0] data_i,
    input  logic        last_i,
    input  logic        poll_i,
    input  logic        idle_i,
    output logic        valid_o,
    input  logic        ready_i,
    output logic [ 7:0] data_o
);
  logic [31:0] word_q;
  logic [7:0] code_q;  // follows an escape
  logic [2:0] bytes_q;
  logic code_due_q, end_due_q, poll_due_q, ready_due_q;
  logic between_words, is_end, is_escape;

  assign between_words = !valid_o && !code_due_q && bytes_q == 3'd0 && !end_due_q;
  assign ready_o = between_words && !poll_due_q;
  assign is_end = word_q[7:0] == isolane_soc_pkg::SlipEnd;
  assign is_escape = word_q[7:0] == isolane_soc_pkg::SlipEscape;

  always_ff @(posedge clk_i) begin
    if (valid_o) begin
      valid_o <= !ready_i;
    end else if (code_due_q) begin
      {valid_o, data_o, code_due_q} <= {1'b1, code_q, 1'b0};
    end else if (bytes_q != 3'd0) begin
      {valid_o, data_o} <= {1'b1, is_end ? isolane_soc_pkg::SlipEscape : word_q[7:0]};
      {code_due_q, code_q} <= {is_end || is_escape,
                                is_end ? isolane_soc_pkg::SlipEscapedEnd : isolane_soc_pkg::SlipEscapedEscape};
      word_q <= word_q >> 8;
      bytes_q <= bytes_q - 3'd1;
    end else if (end_due_q) begin
      {valid_o, data_o, end_due_q} <= {1'b1, isolane_soc_pkg::SlipEnd, 1'b0};
    end else if (ready_due_q && idle_i) begin
      {valid_o, data_o, code_due_q, code_q} <= {1'b1, isolane_soc_pkg::SlipEscape, 1'b1, isolane_soc_pkg::SlipReady};
      ready_due_q <= 1'b0;
    end else if (poll_due_q) begin
      {valid_o, data_o, code_due_q} <= {1'b1, isolane_soc_pkg::SlipEscape, 1'b1};
      code_q <= idle_i ? isolane_soc_pkg::SlipIdle : isolane_soc_pkg::SlipBusy;
      poll_due_q <= 1'b0;
    end
    if (valid_i && ready_o) {word_q, bytes_q, end_due_q} <= {data_i, 3'd4, last_i};
    if (poll_i) poll_due_q <= 1'b1;
    if (rst_i) begin
      {valid_o, word_q, bytes_q, code_due_q, end_due_q, poll_due_q} <= '0;
      ready_due_q <= 1'b1;
    end
  end
endmodule
