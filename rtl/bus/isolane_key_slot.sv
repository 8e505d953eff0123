// The public key of a check: fixed in the memory image, or written by the host, who can lock it until reset.
//
// The image holds the scheme's CRC-32, the lengths of key and signature, 1 if the key is fixed, and that key.
module isolane_key_slot (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        frozen_i,
    input  logic        lock_i,
    input  logic        write_i,
    input  logic [ 5:0] write_index_i,
    input  logic [31:0] word_i,
    input  logic [ 1:0][ 5:0] index_i,
    output logic [ 1:0][31:0] word_o,     // in the same clock
    output logic        locked_o,
    output logic [31:0] scheme_o,
    output logic [31:0] lengths_o         // as a request has them: the key's in the lower half
);
  localparam int Words = 64, KeyAt = 3;

  logic [31:0] image[KeyAt+Words];
  logic [31:0] key_q[Words];
  logic locked_q, is_fixed;

  initial $readmemh("isolane_key.hex", image);

  assign {scheme_o, lengths_o, is_fixed} = {image[0], image[1], image[2][0]};
  assign locked_o = locked_q || is_fixed;

  always_comb for (int k = 0; k < 2; k++) word_o[k] = is_fixed ? image[KeyAt+int'(index_i[k])] : key_q[index_i[k]];

  always_ff @(posedge clk_i) begin
    if (write_i && !locked_o && !frozen_i) key_q[write_index_i] <= word_i;
    locked_q <= (locked_q || lock_i) && !rst_i;
  end
endmodule
