// One lane of the Keccak state as eight bytes, twice over: a round reads one bank and writes the other.
// The rho rotation is free: whole bytes of it move the write address, the rest is wiring.
module isolane_keccak_lane #(
    parameter int BitShift = 0,  // the lane's rotation modulo 8
    parameter int AddrBits = 4   // 5 for a second pair of banks
) (
    input  logic                clk_i,
    input  logic                write_i,
    input  logic [AddrBits-1:0] write_addr_i,  // where the bits that stay in their byte go
    input  logic [AddrBits-1:0] spill_addr_i,  // the byte after it, for the bits that are shifted out
    input  logic [7:0]          write_data_i,
    input  logic [AddrBits-1:0] read_addr_i,
    output logic [7:0]          read_data_o    // combinational
);
  (* ram_style = "distributed" *) logic [7-BitShift:0] upper_q[2**AddrBits];

  always_ff @(posedge clk_i) begin
    if (write_i) upper_q[write_addr_i] <= write_data_i[7-BitShift:0];
  end

  if (BitShift == 0) begin : g_aligned
    logic unused_spill;
    assign unused_spill = ^spill_addr_i;
    assign read_data_o  = upper_q[read_addr_i];
  end else begin : g_split
    (* ram_style = "distributed" *) logic [BitShift-1:0] lower_q[2**AddrBits];

    always_ff @(posedge clk_i) begin
      if (write_i) lower_q[spill_addr_i] <= write_data_i[7-:BitShift];
    end
    assign read_data_o = {upper_q[read_addr_i], lower_q[read_addr_i]};
  end
endmodule
