// Splits the serial byte stream into SLIP frames (RFC 1055) and the host's two signals, which are further escapes.
// A serial line cannot wait: a beat that is not taken before the next one is lost, and its frame's CRC fails.
module isolane_slip_decoder (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       valid_i,
    input  logic [7:0] data_i,
    output logic       valid_o,
    input  logic       ready_i,
    output logic [7:0] data_o,
    output logic       end_o,
    output logic       abort_o,  // for one clock
    output logic       poll_o    // for one clock
);
  logic escaped_q;

  always_ff @(posedge clk_i) begin
    {abort_o, poll_o} <= 2'b00;
    if (ready_i) {valid_o, data_o} <= '0;
    if (valid_i) begin
      escaped_q <= data_i == isolane_soc_pkg::SlipEscape;
      {valid_o, end_o, data_o} <= {data_i != isolane_soc_pkg::SlipEscape, data_i == isolane_soc_pkg::SlipEnd, data_i};
      if (escaped_q) begin
        case (data_i)
          isolane_soc_pkg::SlipEscapedEnd:    data_o <= isolane_soc_pkg::SlipEnd;
          isolane_soc_pkg::SlipEscapedEscape: data_o <= isolane_soc_pkg::SlipEscape;
          isolane_soc_pkg::SlipAbort:         {valid_o, abort_o} <= 2'b01;
          isolane_soc_pkg::SlipPoll:          {valid_o, poll_o} <= 2'b01;
          default:                            ;
        endcase
      end
    end
    if (rst_i) {escaped_q, valid_o, abort_o, poll_o} <= '0;
  end
endmodule
