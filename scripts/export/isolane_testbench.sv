// Checks an image by the registers, then by the stream port with gaps, then with one bit changed. It prints PASS, or
// ends with an error. A block that cannot accept the sample, as one with another fixed key, must refuse it each time.
module isolane_testbench;
  localparam logic [11:0] Identity = 12'h00, Start = 12'h20, Data = 12'h24, End = 12'h28, Result = 12'h30;
  localparam logic [11:0] KeyLock = 12'h40, Key = 12'h100;
  localparam logic [31:0] Accept = 32'h5ac3_a53c, Reject = 32'h2534_4a01;
  localparam int KeyAt = 2, KeyWords = 64, ImageAt = KeyAt + KeyWords, MostClocks = 100_000_000;

  logic [31:0] test[256];  // the status to expect, the image's bytes, the key, the image
  logic clk_i = 1'b0, rst_i = 1'b1, checked_o, verified_o, unused_irq, unused_busy, unused_wready;
  logic s_axil_awvalid = 1'b0, s_axil_arvalid = 1'b0, s_axil_awready, s_axil_bvalid, s_axil_arready, s_axil_rvalid;
  logic s_axis_tvalid = 1'b0, s_axis_tready, s_axis_tlast;
  logic [31:0] s_axil_wdata, s_axil_rdata, s_axis_tdata;
  logic [11:0] s_axil_awaddr, s_axil_araddr;
  logic [3:0] s_axis_tkeep;
  logic [1:0] s_axil_bresp, s_axil_rresp;

  isolane_block u_block (
      .*,
      .s_axil_wvalid(s_axil_awvalid),
      .s_axil_wready(unused_wready),
      .s_axil_wstrb(4'hf),
      .s_axil_bready(1'b1),
      .s_axil_rready(1'b1),
      .irq_o(unused_irq),
      .busy_o(unused_busy)
  );

  initial begin
    repeat (2 * MostClocks) #5 clk_i = !clk_i;
    $fatal(1, "the block does not answer");
  end

  // Inputs change, and outputs are read, at the falling edge.
  task automatic write(input logic [11:0] address, input logic [31:0] word);
    {s_axil_awaddr, s_axil_wdata, s_axil_awvalid} = {address, word, 1'b1};
    while (!s_axil_awready) @(negedge clk_i);
    @(negedge clk_i) s_axil_awvalid = 1'b0;
    while (!s_axil_bvalid) @(negedge clk_i);
    if (s_axil_bresp != 2'b00) $fatal(1, "a write to %h is refused", address);
  endtask

  task automatic expect_word(input logic [11:0] address, input logic [31:0] word);
    {s_axil_araddr, s_axil_arvalid} = {address, 1'b1};
    while (!s_axil_arready) @(negedge clk_i);
    @(negedge clk_i) s_axil_arvalid = 1'b0;
    while (!s_axil_rvalid) @(negedge clk_i);
    if ({s_axil_rresp, s_axil_rdata} !== {2'b00, word}) $fatal(1, "%h reads %h, not %h", address, s_axil_rdata, word);
  endtask

  task automatic expect_result(input logic [31:0] status);
    while (!checked_o) begin
      if (verified_o !== 1'b0) $fatal(1, "verified_o is high ahead of the result");
      @(negedge clk_i);
    end
    expect_word(Result, status);
    if (verified_o !== (status == Accept)) $fatal(1, "verified_o disagrees with the result");
  endtask

  task automatic stream();
    for (int left = test[1], at = ImageAt; left > 0; left -= 4, at++) begin
      repeat (at % 3) @(negedge clk_i);
      {s_axis_tdata, s_axis_tlast, s_axis_tvalid} = {test[at], left <= 4, 1'b1};
      s_axis_tkeep = left < 4 ? 4'hf >> (4 - left) : 4'hf;
      while (!s_axis_tready) @(negedge clk_i);
      @(negedge clk_i) s_axis_tvalid = 1'b0;
    end
  endtask

  initial begin
    $readmemh("isolane_test.hex", test);
    repeat (2) @(negedge clk_i);
    rst_i = 1'b0;
    expect_word(Identity, 32'h4c4f_5349);
    for (int k = 0; k < KeyWords; k++) write(Key + 12'(4 * k), test[KeyAt+k]);
    write(KeyLock, 32'd1);

    write(Start, 32'd0);
    for (int k = 0; k < test[1] / 4; k++) write(Data, test[ImageAt+k]);
    write(End, {6'd0, test[1][1:0], test[ImageAt+test[1]/4][23:0]});
    expect_result(test[0]);
    stream();
    expect_result(test[0]);
    test[ImageAt+(test[1]-1)/4] ^= 32'd1;
    stream();
    expect_result(test[0] == Accept ? Reject : test[0]);
    $display("PASS");
    $finish;
  end
endmodule
