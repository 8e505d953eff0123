// Steps through a routine, one instruction at a time, with one level of repeated calls. It never sees data.
//
// An instruction has a clock to read its operands, and ends in the first clock after that without `wait_i`.
module isolane_binary_sequencer
  import isolane_binary_pkg::*;
  import isolane_f4_pkg::*;
(
    input  logic   clk_i,
    input  logic   rst_i,
    input  logic   start_i,    // only while idle
    input  entry_t entry_i,
    output logic   busy_o,
    output logic   fetch_o,
    output entry_t address_o,
    input  word_t  fetched_i,  // from the clock after fetch_o
    output word_t  word_o,
    output logic   read_o,
    input  logic   wait_i,
    output logic   finish_o,
    output logic   illegal_o   // in the place of read_o; the routine ends there
);
  typedef enum logic [1:0] {Idle, Fetch, Read, Execute} state_e;

  state_e state_q;
  entry_t address_q, return_q;
  call_t  call, call_q;
  logic   is_call, in_call_q, repeats, ending_q;

  assign call      = word_o.operands;
  assign is_call   = word_o.opcode == OpCall;
  assign repeats   = call_q.times != 1;
  assign illegal_o = state_q == Read && (word_o.opcode > OpCall || (is_call && (in_call_q || word_o.last || call.times == 0)));
  assign read_o    = state_q == Read && !illegal_o;
  assign finish_o  = state_q == Execute && !wait_i;
  assign busy_o    = state_q != Idle;
  assign fetch_o   = start_i || read_o;
  assign address_o = !busy_o ? entry_i : is_call ? call.entry : !word_o.last ? address_q + 1'b1
      : repeats ? call_q.entry : return_q;

  always_ff @(posedge clk_i) begin
    if (fetch_o) address_q <= address_o;
    if (state_q == Fetch || (finish_o && !ending_q)) word_o <= fetched_i;
    if (read_o) begin
      ending_q <= word_o.last && !in_call_q;
      if (is_call) {in_call_q, call_q, return_q} <= {1'b1, call, address_q + 1'b1};
      else if (word_o.last && in_call_q) {in_call_q, call_q.times} <= {repeats, call_q.times - 1'b1};
    end
    case (state_q)
      Idle:    {state_q, in_call_q} <= {start_i ? Fetch : Idle, 1'b0};
      Fetch:   state_q <= Read;
      Read:    state_q <= illegal_o ? Idle : Execute;
      Execute: if (finish_o) state_q <= ending_q ? Idle : Read;
    endcase
    if (rst_i) state_q <= Idle;
  end
endmodule
