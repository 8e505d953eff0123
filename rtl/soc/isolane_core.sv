// The whole device behind its link port: soft core, isogeny engine, mailbox, sponge and cycle counter.
module isolane_core (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        abort_i,           // one clock: resets everything here, whatever it is doing
    // Request frames, a byte per beat; a beat with `request_end_i` closes the frame and carries none
    input  logic        request_valid_i,
    output logic        request_ready_o,
    input  logic [ 7:0] request_data_i,
    input  logic        request_end_i,
    input  isolane_mailbox_pkg::plain_t plain_i,  // or a word per clock
    output isolane_mailbox_pkg::space_t space_o,
    // Response frames, a word per beat
    output logic        response_valid_o,
    input  logic        response_ready_i,
    output logic [31:0] response_data_o,
    output logic        response_last_o,
    output logic        response_frame_o,  // the frame at the head is complete
    output logic        idle_o,            // nothing more will happen until the host sends a frame
    output logic        busy_o             // the opposite, registered
);
  // A reset lasts 32 clocks, so that pipelines drain. The initial value guards the RAM until the first one.
  logic [4:0] reset_timer_q;
  /* verilator lint_off PROCASSINIT */
  logic reset_q = 1'b1;
  /* verilator lint_on PROCASSINIT */

  always_ff @(posedge clk_i) begin
    if (rst_i || abort_i) {reset_q, reset_timer_q} <= '1;
    else if (reset_q) {reset_q, reset_timer_q} <= {reset_q, reset_timer_q} - 6'd1;
  end

  localparam int Engine = isolane_soc_pkg::UnitEngine, Peripherals = isolane_soc_pkg::UnitPeripherals;

  logic [isolane_soc_pkg::Units-1:0] valid, ready;
  logic [isolane_soc_pkg::Units-1:0][31:0] rdata;
  logic [31:0] wdata, store_data, load_data;
  logic [31:2] core_addr;
  logic [19:0] addr;
  logic strobe, store, bus_ready, loaded, write, engine_busy, engine_busy_q;
  logic request_ready, response_valid, response_frame, idle;
  isolane_engine_pkg::activity_t activity;
  isolane_mailbox_pkg::space_t space;

  always_ff @(posedge clk_i) begin
    engine_busy_q <= engine_busy;
    busy_o <= !idle_o;
  end

  assign request_ready_o = request_ready && !reset_q;
  assign space_o = reset_q ? '0 : space;
  assign response_valid_o = response_valid && !reset_q;
  assign response_frame_o = response_frame && !reset_q;
  assign idle_o = idle && !reset_q;

  isolane_soft_core u_soft_core (
      .clk_i,
      .rst_i(reset_q),
      .strobe_o(strobe),
      .store_o(store),
      .addr_o(core_addr),
      .data_o(store_data),
      .ready_i(bus_ready),
      .loaded_i(loaded),
      .data_i(load_data)
  );

  isolane_bus_decoder u_bus (
      .clk_i,
      .rst_i(reset_q),
      .strobe_i(strobe),
      .store_i(store),
      .addr_i(core_addr),
      .data_i(store_data),
      .ready_o(bus_ready),
      .loaded_o(loaded),
      .data_o(load_data),
      .valid_o(valid),
      .ready_i(ready),
      .write_o(write),
      .addr_o(addr),
      .wdata_o(wdata),
      .rdata_i(rdata)
  );

  isolane_isogeny_engine u_engine (
      .clk_i,
      .rst_i(reset_q),
      .bus_valid_i(valid[Engine]),
      .bus_write_i(write),
      .bus_addr_i(addr),
      .bus_wdata_i(wdata),
      .bus_ready_o(ready[Engine]),
      .bus_rdata_o(rdata[Engine]),
      .busy_o(engine_busy),
      .activity_o(activity)
  );

  isolane_peripherals u_peripherals (
      .clk_i,
      .rst_i(reset_q),
      .valid_i(valid[Peripherals]),
      .write_i(write),
      .addr_i(addr[10:2]),
      .wdata_i(wdata),
      .ready_o(ready[Peripherals]),
      .rdata_o(rdata[Peripherals]),
      .engine_busy_i(engine_busy_q),
      .activity_i(activity),
      .request_valid_i,
      .request_ready_o(request_ready),
      .request_data_i,
      .request_end_i,
      .plain_i,
      .space_o(space),
      .response_valid_o(response_valid),
      .response_ready_i,
      .response_data_o,
      .response_last_o,
      .response_frame_o(response_frame),
      .idle_o(idle)
  );
endmodule
