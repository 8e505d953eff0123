// Keccak-f[1600] of FIPS 202, folded by eight: a clock handles one byte (a "fold") of all 25 lanes, and a
// permutation takes 240.
//
// The state is stored between rho and pi. A pass finishes the previous round (pi, chi, iota), adds the
// input block and starts the next round (theta, rho), so the true state exists only in `stage_q`.
// A pass takes ten steps: fold 7 for the parity that theta needs at bit 0, folds 0 to 7, and the last write.
module isolane_keccak_f1600 #(
    parameter int RateLanes = 17,
    parameter bit CanRewind = 1'b0,  // doubles the storage
    parameter int RehashLanes = 0    // fewer than RateLanes - 1
) (
    input  logic                   clk_i,
    input  logic                   rst_i,         // also clears the state
    input  logic                   enable_i,      // low stops time: no input is taken, and no register changes
    input  logic                   clear_i,       // only while not busy; zeroes all banks, in 10 clocks each
    input  logic                   mark_i,        // only while not busy, and once between clears: keeps this state
    input  logic                   rewind_i,      // only while not busy: returns to the kept state
    input  logic                   permute_i,     // only while not busy
    input  logic                   rehash_i,      // with permute_i: SHAKE's padding follows RehashLanes lanes
    output logic                   busy_o,
    output logic [            2:0] fold_o,        // the fold that `block_i` must show in this clock
    input  logic [8*RateLanes-1:0] block_i,       // added to the state: zero except in the first pass
    output logic                   pass_ends_o,
    input  logic [            2:0] peek_fold_i,
    output logic [8*RateLanes-1:0] peek_o         // that fold of the state, two idle clocks later
);
  localparam int Rounds = 24;
  localparam int Steps = 10;

  // FIPS 202, algorithm 2.
  function automatic int rho_offset(input int lane);
    int x, y, next_y;
    x = 1;
    y = 0;
    rho_offset = 0;
    for (int t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) rho_offset = ((t + 1) * (t + 2) / 2) % 64;
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
  endfunction

  logic busy_q, clearing_q, bank_q, marked_bank_q, write_q, pass_ends_q, rehashing_q;
  logic [3:0] step_q;
  logic [4:0] passes_left_q;
  logic [2:0] fold_q;
  localparam int AddrBits = CanRewind ? 5 : 4;
  localparam logic [4:0] ClearPasses = CanRewind ? 5'd3 : 5'd1;  // less one

  always_ff @(posedge clk_i) if (enable_i) begin
    pass_ends_q <= busy_q && step_q == 4'(Steps - 2);
    rehashing_q <= RehashLanes != 0 && (rehash_i || (rehashing_q && busy_q && !pass_ends_q));
    write_q <= busy_q && step_q != 4'd0 && !pass_ends_q;
    if (!busy_q) begin
      busy_q <= clear_i || permute_i;
      clearing_q <= clear_i;
      passes_left_q <= clear_i ? ClearPasses : 5'(Rounds - 1);
      fold_q <= clear_i || permute_i ? 3'd7 : peek_fold_i;
      if (rewind_i) bank_q <= marked_bank_q;
    end else if (pass_ends_q) begin
      busy_q <= passes_left_q != 5'd0;
      passes_left_q <= passes_left_q - 5'd1;
      bank_q <= !bank_q;
      step_q <= 4'd0;
      fold_q <= 3'd7;
    end else begin
      step_q <= step_q + 4'd1;
      fold_q <= fold_q + 3'd1;
    end
    if (rst_i) begin
      {busy_q, clearing_q} <= 2'b11;
      {bank_q, write_q, pass_ends_q} <= 3'b000;
      step_q <= 4'd0;
      passes_left_q <= ClearPasses;
      fold_q <= 3'd7;
    end
  end

  // From a mark on, passes write the upper pair of banks and so leave the marked state alone.
  logic read_upper_q, write_upper_q;

  always_ff @(posedge clk_i) if (enable_i) begin
    if (mark_i) {write_upper_q, marked_bank_q} <= {1'b1, bank_q};
    if (pass_ends_q) read_upper_q <= write_upper_q;
    if (pass_ends_q && clearing_q && passes_left_q == 5'd2) write_upper_q <= 1'b0;
    if (rewind_i) read_upper_q <= 1'b0;
    if (clear_i || rst_i) write_upper_q <= CanRewind;
  end

  // Bit j of `constant_q` is bit 2^j - 1 of the constant of the round that the stored state is in.
  // The bits come from the LFSR of FIPS 202, algorithm 5: 8'h71 stands for x^8 + x^6 + x^5 + x^4 + 1.
  logic [7:0] lfsr_q, lfsr_d, iota;
  logic [6:0] constant_q, constant_d, marked_constant_q;

  always_comb begin
    lfsr_d = lfsr_q;
    for (int j = 0; j < 7; j++) begin
      constant_d[j] = lfsr_d[0];
      lfsr_d = {lfsr_d[6:0], 1'b0} ^ (lfsr_d[7] ? 8'h71 : 8'h00);
    end
    case (fold_q)
      3'd0: iota = {constant_q[3], 3'b000, constant_q[2], 1'b0, constant_q[1:0]};
      3'd1: iota = {constant_q[4], 7'd0};
      3'd3: iota = {constant_q[5], 7'd0};
      3'd7: iota = {constant_q[6], 7'd0};
      default: iota = 8'd0;
    endcase
  end

  always_ff @(posedge clk_i) if (enable_i) begin
    if (!busy_q) lfsr_q <= 8'h01;
    else if (pass_ends_q) lfsr_q <= lfsr_d;
    if (clearing_q) constant_q <= '0;
    else if (rewind_i) constant_q <= marked_constant_q;
    else if (pass_ends_q) constant_q <= constant_d;
    if (mark_i) marked_constant_q <= constant_q;
  end

  logic [2:0] write_fold[8];  // [n]: the fold being written, plus n

  for (genvar n = 0; n < 8; n++) begin : g_write_fold
    logic [2:0] sum_q;
    always_ff @(posedge clk_i) if (enable_i) sum_q <= fold_q + 3'(n);
    assign write_fold[n] = sum_q;
  end

  logic [7:0] stored[25], moved[25], stage[25], parity[5], theta[5];
  logic [4:0] parity_carry_q;

  for (genvar x = 0; x < 5; x++) begin : g_column
    assign parity[x] = stage[x] ^ stage[x+5] ^ stage[x+10] ^ stage[x+15] ^ stage[x+20];
    assign theta[x]  = parity[(x+4)%5] ^ {parity[(x+1)%5][6:0], parity_carry_q[(x+1)%5]};
    always_ff @(posedge clk_i) if (enable_i) parity_carry_q[x] <= parity[x][7];
  end

  for (genvar lane = 0; lane < 25; lane++) begin : g_lane
    localparam int X = lane % 5;
    localparam int Y = lane / 5;
    localparam int Rho = rho_offset(lane);
    logic [7:0] chi, added, padding, stage_q;

    assign moved[lane] = stored[(X+3*Y)%5+5*X];  // pi
    assign chi = moved[lane] ^ (~moved[(X+1)%5+5*Y] & moved[(X+2)%5+5*Y]);

    if (lane < RateLanes) begin : g_rate
      assign added = block_i[8*lane+:8] ^ (lane == 0 ? iota : 8'd0);
      assign peek_o[8*lane+:8] = stage_q;
    end else begin : g_capacity
      assign added = 8'd0;
    end

    // SHAKE's suffix 1111 and pad10*1, in bytes as in FIPS 202, appendix B.2.
    assign padding = lane == RehashLanes && fold_q == 3'd0 ? 8'h1f : lane == RateLanes - 1 && &fold_q ? 8'h80 : 8'h00;

    always_ff @(posedge clk_i) if (enable_i) begin
      stage_q <= clearing_q ? 8'd0 : rehashing_q && lane >= RehashLanes ? padding : chi ^ added;
    end
    assign stage[lane] = stage_q;

    isolane_keccak_lane #(
        .BitShift(Rho % 8),
        .AddrBits(AddrBits)
    ) u_lane (
        .clk_i,
        .write_i(write_q && enable_i),
        .write_addr_i(AddrBits'({write_upper_q, !bank_q, write_fold[Rho/8]})),
        .spill_addr_i(AddrBits'({write_upper_q, !bank_q, write_fold[(Rho/8+1)%8]})),
        .write_data_i(stage_q ^ theta[X]),
        .read_addr_i(AddrBits'({read_upper_q, bank_q, fold_q})),
        .read_data_o(stored[lane])
    );
  end

  assign busy_o = busy_q;
  assign fold_o = fold_q;
  assign pass_ends_o = pass_ends_q;

`ifndef SYNTHESIS
  initial assert (RehashLanes < RateLanes - 1)
    else $fatal(1, "RehashLanes is too large: it leaves no room for the padding");

  bit was_reset_q;  // unlike logic, a bit starts at zero

  always @(posedge clk_i) begin
    if (rst_i && enable_i) was_reset_q <= 1'b1;
    if (was_reset_q && !rst_i) begin
      assert (!(enable_i && busy_o && (clear_i || mark_i || rewind_i || permute_i)))
        else $error("an order while busy: it is lost or corrupts the state");
      assert (!(enable_i && mark_i && write_upper_q))
        else $error("a second mark: the state that it keeps is overwritten");
      assert (!(enable_i && rehash_i) || permute_i)
        else $error("a rehash without a permutation: the output is not hashed again");
    end
  end
`endif
endmodule
