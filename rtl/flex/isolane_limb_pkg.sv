// The flex engine works on limbs, low limb first. A tick is two clocks per limb, and an instruction takes one.
package isolane_limb_pkg;
  localparam int LimbBits  = isolane_engine_pkg::TilesPerLimb * isolane_engine_pkg::TileBits;
  localparam int IndexBits = 4;

  typedef logic [LimbBits-1:0]  limb_t;
  typedef logic [IndexBits-1:0] index_t;

  typedef enum logic [1:0] {
    TableModulus,
    TableTriple,   // 3p
    TableInverse,  // -1/p mod R
    TableSizes     // one sizes_t, in any row
  } table_e;

  // A third of a row of one table.
  typedef struct packed {
    logic                  write;
    table_e                kind;
    index_t                row;
    logic [1:0]            part;
    logic [LimbBits/3-1:0] data;
  } setting_t;

  typedef struct packed {
    index_t     top;           // the limbs less one: 2 or more
    logic [4:0] top_io_word;
    logic [8:0] square_delay;  // clocks from a product's tick to the tick of its result, less one
    logic [8:0] mul_delay;
  } sizes_t;

  // A limb of an element of F_p^2 on its way to the register files; to none if destination.lanes is zero.
  typedef struct packed {
    isolane_engine_pkg::destination_t destination;
    index_t                           row;
    limb_t [1:0]                      value;
  } write_t;

  typedef enum logic [2:0] {PhaseIdle, PhaseProduct, PhaseQuotient, PhaseGap, PhaseReduce} phase_e;

  // One limb product. `first` and `last` are within its column.
  typedef struct packed {
    phase_e             phase;
    logic [IndexBits:0] column;
    index_t             x, y;
    logic               term, empty, first, last;
  } beat_t;
endpackage
