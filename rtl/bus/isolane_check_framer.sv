// Writes a check into the mailbox as the frames of one VERIFY request. A frame's header goes in after its payload,
// when its size is known.
module isolane_check_framer (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        open_i,       // one clock, once the last check is closed
    input  logic        pause_i,      // `space_i` is about to fall
    input  logic [31:0] lengths_i,    // the key's is at most 256
    output logic [ 5:0] key_index_o,
    input  logic [31:0] key_word_i,
    input  logic        valid_i,
    output logic        ready_o,
    input  isolane_check_pkg::beat_t    beat_i,
    output isolane_mailbox_pkg::plain_t plain_o,
    input  isolane_mailbox_pkg::space_t space_i,
    output logic        room_o,       // a frame's worth of beats will be taken
    output logic        closed_o      // the last frame is in the mailbox
);
  localparam logic [7:0] PayloadAt = 8'd3, LastAt = PayloadAt + 8'(isolane_soc_pkg::PayloadBytes / 10'd4) - 8'd1;

  typedef enum logic [3:0] {Closed, Claim, Lengths, NoMoreFields, Key, Body, Size, Tag, Index, Close} state_e;

  state_e state_q;
  logic [30:0] index_q;
  logic [9:0] bytes_q;
  logic [7:0] position_q;
  logic first_q, last_q, appends;
  logic [31:0] word;

  assign ready_o = state_q == Body;
  assign closed_o = !plain_o.held;
  assign appends = state_q inside {Lengths, NoMoreFields, Key} || (valid_i && ready_o);

  always_comb begin
    case (state_q)
      Lengths: word = lengths_i;
      Key: word = key_word_i;
      Body: word = beat_i.data;
      Size: word = {16'(bytes_q), isolane_soc_pkg::OpVerify, isolane_soc_pkg::ProtocolVersion};
      Index: word = {last_q, index_q};
      Close: word = 32'(10'(bytes_q + 10'd3) >> 2) + 32'd4;  // with the header, and the place of a CRC
      default: word = '0;  // the tag can stay 0, since no request is ever left open
    endcase
  end

  always_ff @(posedge clk_i) begin
    room_o <= ready_o && space_i.spare;
    plain_o <= '{
        held: state_q != Closed || open_i,
        put: appends || state_q inside {Size, Tag, Index},
        close: state_q == Close,
        address: state_q == Size ? 8'd0 : state_q == Tag ? 8'd1 : state_q == Index ? 8'd2 : position_q,
        word: word
    };
    if (appends) {position_q, bytes_q} <= {position_q + 8'd1, bytes_q + (ready_o ? 10'(beat_i.bytes) : 10'd4)};
    key_index_o <= state_q == Key ? key_index_o + 6'd1 : '0;

    case (state_q)
      Closed: begin
        {index_q, first_q} <= 32'd1;
        if (open_i) state_q <= Claim;
      end
      Claim: begin
        {position_q, bytes_q} <= {PayloadAt, 10'd0};
        if (space_i.free && !plain_o.close && !pause_i) state_q <= first_q ? Lengths : Body;
      end
      Lengths: state_q <= NoMoreFields;
      NoMoreFields: state_q <= Key;
      Key: if ({8'd0, key_index_o, 2'b11} >= lengths_i[15:0] - 16'd1 || &key_index_o) state_q <= Body;
      Body: begin
        last_q <= beat_i.last;
        if (valid_i && (beat_i.last || position_q == LastAt)) state_q <= Size;
      end
      Size: state_q <= Tag;
      Tag: state_q <= Index;
      Index: state_q <= Close;
      default: begin
        {index_q, first_q} <= {index_q + 31'd1, 1'b0};
        state_q <= last_q ? Closed : Claim;
      end
    endcase
    if (rst_i) begin
      state_q <= Closed;
      {plain_o, room_o} <= '0;
    end
  end
endmodule
