// The binary-field unit behind its bus port: registers, I/O register and flags. docs/koblitz.md has the instructions.
//
// Data steers nothing but the multiplexer of OpChoose, the flags and what is read from the I/O register.
module isolane_binary_unit
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        bus_valid_i,
    input  logic        bus_write_i,
    input  logic [19:0] bus_addr_i,
    input  logic [31:0] bus_wdata_i,
    output logic        bus_ready_o,  // low while a routine runs, except for the status
    output logic [31:0] bus_rdata_o,  // a clock after the read
    output logic        busy_o,
    output logic        fetch_o,
    output entry_t      fetch_address_o,
    input  word_t       fetched_i     // from the clock after fetch_o
);
  typedef logic [32*HalfWords-1:0] io_half_t;

  logic [1:0] errors_q;  // a bad address and an illegal instruction, as in the isogeny engine. No routine starts after one
  logic access, writes, start, unmapped;

  assign bus_ready_o = !busy_o || bus_addr_i == PortStatus;
  assign access      = bus_valid_i && bus_ready_o;
  assign writes      = access && bus_write_i;
  assign start       = writes && bus_addr_i == PortRun && errors_q == '0;
  assign unmapped    = access && !(bus_addr_i inside {PortStatus, PortFlags, PortIo} || (bus_write_i && bus_addr_i == PortRun));

  word_t     word;
  operands_t operands;
  logic      read, finish, illegal, multiplying, recoding;

  isolane_binary_sequencer u_sequencer (
      .clk_i, .rst_i, .start_i(start), .entry_i(entry_t'(bus_wdata_i)), .busy_o,
      .fetch_o, .address_o(fetch_address_o), .fetched_i,
      .word_o(word), .read_o(read), .wait_i(multiplying || recoding), .finish_o(finish), .illegal_o(illegal)
  );

  logic [$bits(element_t)-1:0] registers_q[Registers];
  element_t       a_q, b_q, b, product, linear;
  io_half_t [1:0] io_q;
  logic [Flags:1] flags_q;
  logic [3:0]     conditions;
  logic           tests, holds, tested_q;

  assign operands = word.operands;
  assign b = registers_q[operands.b];
  assign tests = finish && word.opcode inside {OpTestZero, OpTestNonzero};
  assign holds = (a_q == '0) == (word.opcode == OpTestZero);
  assign conditions[IfTested] = tested_q;

  isolane_f4_multiplier u_multiplier (
      .clk_i, .rst_i, .start_i(read && word.opcode == OpMul), .a_i(a_q), .b_i(b), .busy_o(multiplying), .product_o(product)
  );

  isolane_f4_linear u_linear (
      .opcode_i(word.opcode), .take_b_i(conditions[operands.condition]), .a_i(a_q), .b_i(b_q), .result_o(linear)
  );

  isolane_tau_recoder u_recoder (
      .clk_i, .rst_i, .start_i(read && word.opcode == OpRecode),
      .r0_i(io_q[0][ReducedBits-1:0]), .r1_i(io_q[1][ReducedBits-1:0]), .busy_o(recoding),
      .next_i(finish && word.opcode == OpNextDigit),
      .negative_o(conditions[IfNegative]), .place_o({conditions[IfPlaceHigh], conditions[IfPlaceLow]})
  );

  always_ff @(posedge clk_i) begin
    if (read) {a_q, b_q} <= {registers_q[operands.a], b};
    if (finish && word.opcode <= OpMul) begin
      registers_q[operands.result] <= word.opcode == OpMul ? product
          : word.opcode == OpLoad ? {half_t'(io_q[1]), half_t'(io_q[0])} : linear;
    end
    if (tests) tested_q <= holds;
    if (finish && word.opcode == OpExport) io_q <= {io_half_t'(a_q[1]), io_half_t'(a_q[0])};
    else if (access && bus_addr_i == PortIo) io_q <= $bits(io_q)'({bus_write_i ? bus_wdata_i : 32'd0, io_q} >> 32);
  end

  always_ff @(posedge clk_i) begin
    if (writes && bus_addr_i == PortFlags) flags_q <= flags_q & ~bus_wdata_i[Flags:1];
    for (int flag = 1; flag <= Flags; flag++) if (tests && holds && operands.result == register_t'(flag)) flags_q[flag] <= 1'b1;
    errors_q <= (writes && bus_addr_i == PortStatus ? '0 : errors_q) | {unmapped, illegal};
    case (bus_addr_i[3:2])
      PortFlags[3:2]: bus_rdata_o <= 32'({flags_q, 1'b0});
      PortIo[3:2]:    bus_rdata_o <= io_q[0][31:0];
      default:        bus_rdata_o <= 32'({errors_q, busy_o});
    endcase
    if (rst_i) {flags_q, errors_q} <= '0;
  end

  logic unused_fields;
  assign unused_fields = ^{word.last, operands.spare};
endmodule
