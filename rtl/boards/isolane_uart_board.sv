// What every serial-port board has in common: PLL, reset, baud rate, lamps and the SoC.
module isolane_uart_board #(
    parameter int InputHz     = 12_000_000,
    parameter int PllMultiply = 50,
    parameter int PllDivide   = 6
) (
    input  logic       board_clk_i,
    input  logic       button_i,  // asynchronous; high resets
    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic [3:0] led_o
);
  logic clk, locked, rst, busy;

  isolane_clock_generator #(.InputHz(InputHz), .Multiply(PllMultiply), .Divide(PllDivide)) u_clock (
      .clk_i(board_clk_i), .clk_o(clk), .locked_o(locked)
  );

  isolane_reset_synchroniser u_reset (.clk_i(clk), .run_i(locked && !button_i), .rst_o(rst));

  // Word 0 of a memory image rather than a parameter, so that a routed design can take another clock or baud rate.
  (* rom_style = "block" *) logic [23:0] baud_rom[512];
  logic [23:0] baud_step_q;

  initial $readmemh("isolane_baud.hex", baud_rom);
  always_ff @(posedge clk) baud_step_q <= baud_rom[0];

  isolane_uart u_soc (.clk_i(clk), .rst_i(rst), .baud_step_i(baud_step_q), .uart_rx_i, .uart_tx_o, .busy_o(busy));

  isolane_status_leds u_leds (.clk_i(clk), .rst_i(rst), .traffic_i(!uart_tx_o), .busy_i(busy), .led_o);
endmodule
