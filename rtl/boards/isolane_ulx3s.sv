// Radiona ULX3S 85F, through its own USB serial port. Button F1 resets.
module isolane_ulx3s #(
    parameter int PllMultiply = 24,
    parameter int PllDivide   = 12
) (
    input  logic       clk25_i,
    input  logic       reset_i,
    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic [3:0] led_o
);
  isolane_uart_board #(.InputHz(25_000_000), .PllMultiply(PllMultiply), .PllDivide(PllDivide)) u_board (
      .board_clk_i(clk25_i), .button_i(reset_i), .uart_rx_i, .uart_tx_o, .led_o
  );
endmodule
