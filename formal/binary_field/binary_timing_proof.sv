// Two copies of the unit get the same accesses and the same microcode, whatever it is, but different data. They fetch,
// stall and finish alike, and read and write the same registers, in every clock.
module binary_timing_proof
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input logic        clk_i, rst_i, bus_valid_i, bus_write_i,
    input logic [19:0] bus_addr_i,
    input logic [31:0] bus_wdata_i, other_secret_i,
    input word_t       fetched_i
);
  logic [1:0] ready, busy, fetch;
  entry_t [1:0] address;
  logic live;

  first_reset u_start (.clk_i, .rst_i, .live_o(live));

  for (genvar k = 0; k < 2; k++) begin : g_copy
    isolane_binary_unit u_unit (
        .clk_i, .rst_i, .bus_valid_i, .bus_write_i, .bus_addr_i,
        .bus_wdata_i(k == 1 && bus_addr_i == PortIo ? other_secret_i : bus_wdata_i),
        .bus_ready_o(ready[k]), .bus_rdata_o(), .busy_o(busy[k]), .fetch_o(fetch[k]), .fetch_address_o(address[k]), .fetched_i
    );
  end

  `define CONTROL(k) { \
      g_copy[k].u_unit.u_sequencer.state_q, g_copy[k].u_unit.u_sequencer.address_q, g_copy[k].u_unit.u_sequencer.return_q, \
      g_copy[k].u_unit.u_sequencer.call_q, g_copy[k].u_unit.u_sequencer.in_call_q, g_copy[k].u_unit.u_sequencer.ending_q, \
      g_copy[k].u_unit.word, g_copy[k].u_unit.errors_q, g_copy[k].u_unit.u_multiplier.steps_q, g_copy[k].u_unit.recoding, \
      g_copy[k].u_unit.u_recoder.phase_q, g_copy[k].u_unit.u_recoder.index_q, ready[k], busy[k], fetch[k], \
      fetch[k] ? address[k] : entry_t'(0)}

  // The copies power up alike, but for their data.
  always_comb begin
    if (!live) assume (`CONTROL(0) == `CONTROL(1));
    assert (`CONTROL(0) == `CONTROL(1));
    cover (live && g_copy[0].u_unit.multiplying && g_copy[0].u_unit.a_q != g_copy[1].u_unit.a_q);
  end
endmodule
