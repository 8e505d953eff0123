// Generated from rtl/bus/isolane.rdl by scripts/registers.py. Do not edit.
/* verilator lint_off UNUSEDPARAM */
package isolane_registers_pkg;
  localparam logic [11:0] HostIdentity = 12'h0;
  localparam logic [31:0] HostIdentityValue = 32'h4c4f5349;
  localparam logic [11:0] HostVersion = 12'h4;
  localparam logic [31:0] HostVersionValue = 32'h1;
  localparam logic [11:0] HostStatus = 12'h8;
  localparam logic [11:0] HostAbort = 12'hc;
  localparam logic [11:0] HostIrqEnable = 12'h10;
  localparam logic [11:0] HostRequestData = 12'h14;
  localparam logic [11:0] HostRequestEnd = 12'h18;
  localparam logic [11:0] HostScheme = 12'h18;
  localparam logic [11:0] HostResponseData = 12'h1c;
  localparam logic [11:0] HostCheckStart = 12'h20;
  localparam logic [11:0] HostCheckData = 12'h24;
  localparam logic [11:0] HostCheckEnd = 12'h28;
  localparam logic [11:0] HostCheckStatus = 12'h2c;
  localparam logic [11:0] HostCheckResult = 12'h30;
  localparam logic [11:0] HostCheckDetail = 12'h34;
  localparam logic [11:0] HostCheckCyclesLow = 12'h38;
  localparam logic [11:0] HostCheckCyclesHigh = 12'h3c;
  localparam logic [11:0] HostKeyLock = 12'h40;
  localparam logic [11:0] HostKey = 12'h100;
endpackage
/* verilator lint_on UNUSEDPARAM */
