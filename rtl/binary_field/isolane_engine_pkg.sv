// What the rest of the SoC asks of the engine's package. The binary-field unit is not profiled.
package isolane_engine_pkg;
  localparam int ProfileRecords = 2;

  typedef struct packed {
    logic        launch;
    logic [13:0] entry;
    logic        waiting;
    logic        multiplying;
    logic        adding;
  } activity_t;
endpackage
