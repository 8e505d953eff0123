// CRC-32 as in zlib and Ethernet (IEEE 802.3), a byte per clock, least significant bit first.
module isolane_crc32 (
    input  logic        clk_i,
    input  logic        clear_i,  // wins over valid_i
    input  logic        valid_i,
    input  logic [ 7:0] data_i,
    output logic [31:0] crc_o     // of the bytes since the last clear
);
  localparam logic [31:0] Polynomial = 32'hEDB8_8320;  // 0x04C1_1DB7 with its bits reversed

  function automatic logic [31:0] advance(input logic [31:0] state, input logic [7:0] data);
    advance = state ^ {24'd0, data};
    for (int i = 0; i < 8; i++) advance = (advance >> 1) ^ (Polynomial & {32{advance[0]}});
  endfunction

  logic [31:0] state_q;

  always_ff @(posedge clk_i) begin
    if (clear_i) state_q <= '1;
    else if (valid_i) state_q <= advance(state_q, data_i);
  end

  assign crc_o = ~state_q;
endmodule
