// The binary-field unit with its microcode, under the engine's name and ports: the rest of the SoC stays as it is.
module isolane_isogeny_engine
  import isolane_f4_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        bus_valid_i,
    input  logic        bus_write_i,
    input  logic [19:0] bus_addr_i,
    input  logic [31:0] bus_wdata_i,
    output logic        bus_ready_o,
    output logic [31:0] bus_rdata_o,
    output logic        busy_o,
    output isolane_engine_pkg::activity_t activity_o
);
  logic [$bits(word_t)-1:0] microcode[isolane_binary_pkg::MicrocodeWords], fetched_q;
  entry_t fetch_address;
  logic   fetch;

  initial $readmemh("isolane_binary_microcode.hex", microcode);

  always_ff @(posedge clk_i) if (fetch) fetched_q <= microcode[fetch_address];

  isolane_binary_unit u_unit (
      .clk_i, .rst_i, .bus_valid_i, .bus_write_i, .bus_addr_i, .bus_wdata_i, .bus_ready_o, .bus_rdata_o, .busy_o,
      .fetch_o(fetch), .fetch_address_o(fetch_address), .fetched_i(fetched_q)
  );

  assign activity_o = '0;
endmodule
