// The SHAKE256 sponge of FIPS 202. The next block is gathered, a byte per clock, while the last one is permuted,
// so a long message costs 241 clocks per 136 bytes. Timing depends on lengths alone.
//
// CanRewind lets several endings follow one message. After the first ShakeRewind, finish before the next.
module isolane_shake256 #(
    parameter bit CanRewind   = 1'b0,
    parameter int RehashLanes = 0  // the 64-bit words that ShakeRehash takes; 0 leaves it out
) (
    input  logic                 clk_i,
    input  logic                 rst_i,    // acts as ShakeClear
    input  logic                 enable_i, // low stops time: no reset or command is taken, and no register changes
    input  logic                 valid_i,
    output logic                 ready_o,
    input  isolane_shake_pkg::shake_op_e op_i,
    input  logic [31:0]          data_i,
    input  logic [ 2:0]          bytes_i,  // 1 to 4, for ShakeAbsorb
    output logic [ 7:0]          byte_o,   // from the last ShakeSqueeze, once `ready_o` is high again
    output logic                 busy_o
);
  localparam int RateLanes = 17;  // 1600 bits less a capacity of 512, in lanes of 64
  localparam int AddrBits = CanRewind ? 5 : 4;  // of the block buffer
  localparam logic [7:0] LastPosition = 8'(8 * RateLanes - 1);

  typedef enum logic [3:0] {
    Idle,
    ClearWait,
    Clear,
    PadFirst,
    PadRest,
    SqueezeWait,
    Squeeze,
    RewindWait,
    RehashWait
  } state_e;

  state_e state_q;
  logic [31:0] word_q;
  logic [2:0] bytes_q;
  logic [7:0] position_q;  // in the block: lane, then fold
  logic [AddrBits-1:0] timer_q;
  logic last_q;  // position_q == LastPosition
  logic full_q;  // the buffer holds a block that the permutation has not yet taken
  logic drained_q;  // the whole rate has been squeezed
  logic absorbing_q;  // the permutation is reading the buffer
  logic marked_q;
  logic spare_q;  // blocks go to the buffer's spare part, which keeps the marked bytes intact
  logic [7:0] marked_position_q;

  logic permutation_busy, pass_ends, quiet, start, take_byte, pad_byte, give_byte, mark, rewind, rehash;
  logic [2:0] fold;
  logic [8*RateLanes-1:0] block, peek;

  assign start = (full_q || drained_q) && !permutation_busy;
  assign quiet = bytes_q == 3'd0 && !full_q && !drained_q && !permutation_busy;
  assign take_byte = bytes_q != 3'd0 && !full_q;
  assign pad_byte = (state_q == PadFirst || state_q == PadRest) && !full_q;
  assign give_byte = state_q == Squeeze && timer_q[1];
  assign mark = CanRewind && state_q == RewindWait && quiet && !marked_q;
  assign rewind = CanRewind && state_q == RewindWait && quiet && marked_q;
  assign rehash = RehashLanes != 0 && state_q == RehashWait && quiet;
  assign ready_o = state_q == Idle && (bytes_q == 3'd0 || (bytes_q == 3'd1 && !full_q));
  assign busy_o = state_q != Idle || !quiet;

  always_ff @(posedge clk_i) if (enable_i) begin
    timer_q <= timer_q + 1'b1;
    if (take_byte) begin
      word_q  <= word_q >> 8;
      bytes_q <= bytes_q - 3'd1;
    end
    if (take_byte || pad_byte || give_byte) begin
      position_q <= last_q ? 8'd0 : position_q + 8'd1;
      last_q <= position_q == LastPosition - 8'd1;
      if (last_q) {full_q, drained_q} <= {!give_byte, give_byte};
    end
    if (start) {absorbing_q, drained_q} <= {full_q, 1'b0};
    if (absorbing_q && pass_ends) {absorbing_q, full_q, spare_q} <= {2'b00, marked_q};
    if (mark) {marked_q, marked_position_q} <= {1'b1, position_q};
    if (rewind) {spare_q, position_q, last_q} <= {1'b0, marked_position_q, marked_position_q == LastPosition};

    case (state_q)
      ClearWait, SqueezeWait: begin
        timer_q <= '0;
        if (quiet) state_q <= state_q == ClearWait ? Clear : Squeeze;
      end
      Clear: begin
        {word_q, byte_o, position_q, last_q, marked_q, spare_q, marked_position_q} <= '0;
        if (&timer_q) state_q <= Idle;
      end
      PadFirst, PadRest: if (pad_byte) state_q <= last_q ? Idle : PadRest;
      Squeeze: begin
        byte_o <= peek[8*position_q[7:3]+:8];
        if (give_byte) state_q <= Idle;
      end
      RewindWait, RehashWait: if (quiet) state_q <= Idle;
      default: ;
    endcase

    if (valid_i && ready_o) begin
      case (op_i)
        isolane_shake_pkg::ShakeClear:  state_q <= ClearWait;
        isolane_shake_pkg::ShakeAbsorb: {word_q, bytes_q} <= {data_i, bytes_i};
        isolane_shake_pkg::ShakeFinish: state_q <= PadFirst;
        isolane_shake_pkg::ShakeRewind: state_q <= RewindWait;
        isolane_shake_pkg::ShakeRehash: state_q <= RehashWait;
        default:                        state_q <= SqueezeWait;
      endcase
    end
    if (rst_i) begin
      state_q <= Clear;
      timer_q <= '0;
      bytes_q <= 3'd0;
      {full_q, drained_q, absorbing_q} <= 3'b000;
    end
  end

  // Addresses 0 to 7 of each part of the buffer hold zeros, which the permutation reads when it is not absorbing.
  logic [7:0] buffer_data_q;
  logic [AddrBits-1:0] buffer_addr_q;

  always_ff @(posedge clk_i) if (enable_i) begin
    buffer_addr_q <= state_q == Clear ? timer_q : AddrBits'({spare_q, 1'b1, position_q[2:0]});
    if (take_byte) buffer_data_q <= word_q[7:0];
    else buffer_data_q <= {pad_byte && last_q, 2'b00, {5{state_q == PadFirst}}};  // padding: 0x1F, zeros, 0x80
  end

  for (genvar lane = 0; lane < RateLanes; lane++) begin : g_buffer
    (* ram_style = "distributed" *) logic [7:0] buffer_q[2**AddrBits];
    logic write_q;

    always_ff @(posedge clk_i) if (enable_i) begin
      write_q <= state_q == Clear || ((take_byte || pad_byte) && position_q[7:3] == 5'(lane));
      if (write_q) buffer_q[buffer_addr_q] <= buffer_data_q;
    end
    assign block[8*lane+:8] = buffer_q[AddrBits'({spare_q, absorbing_q, fold})];
  end

  isolane_keccak_f1600 #(
      .RateLanes(RateLanes),
      .CanRewind(CanRewind),
      .RehashLanes(RehashLanes)
  ) u_permutation (
      .clk_i,
      .rst_i,
      .enable_i,
      .clear_i(state_q == ClearWait && quiet),
      .mark_i(mark),
      .rewind_i(rewind),
      .permute_i(start || rehash),
      .rehash_i(rehash),
      .busy_o(permutation_busy),
      .fold_o(fold),
      .block_i(block),
      .pass_ends_o(pass_ends),
      .peek_fold_i(position_q[2:0]),
      .peek_o(peek)
  );

`ifndef SYNTHESIS
  bit was_reset_q;  // unlike logic, a bit starts at zero
  bit unfinished_q;  // since a rewind
  logic taken;

  assign taken = enable_i && valid_i && ready_o;

  always @(posedge clk_i) begin
    if (rst_i && enable_i) was_reset_q <= 1'b1;
    if (taken && op_i == isolane_shake_pkg::ShakeRewind) unfinished_q <= 1'b1;
    if (taken && op_i inside {isolane_shake_pkg::ShakeFinish, isolane_shake_pkg::ShakeClear}) unfinished_q <= 1'b0;
    if (rst_i && enable_i) unfinished_q <= 1'b0;
    if (was_reset_q && !rst_i) begin
      assert (!(taken && op_i == isolane_shake_pkg::ShakeAbsorb) || bytes_i inside {[1:4]})
        else $error("an absorb of other than 1 to 4 bytes: the wrong message is hashed");
      assert (!(taken && op_i == isolane_shake_pkg::ShakeRewind) || CanRewind)
        else $error("a rewind without CanRewind: the next ending is hashed after the last");
      assert (!(taken && op_i == isolane_shake_pkg::ShakeRewind && unfinished_q))
        else $error("two rewinds with no finish between them: the kept state may not return");
      assert (!(taken && op_i == isolane_shake_pkg::ShakeRehash) || RehashLanes != 0)
        else $error("a rehash without RehashLanes: the output is not hashed again");
    end
  end
`endif
endmodule
