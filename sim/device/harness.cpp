// Runs virtual_device for isolane/link/sim.py and host/c/linux/simulator.c.
// The clock moves only on command, so every run repeats exactly.
//
// A command on standard input is four words (code, a, b, length) and `length` bytes. The answer on standard output is
// one word of length and that many bytes. The program ends with its input, so it cannot outlive its host.
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <memory>
#include <vector>

#include "Vdevice.h"
#include "Vdevice__Syms.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace {

using Bytes = std::vector<uint8_t>;

enum Code : uint32_t { Reset, Write, Read, Wait, Run, HostBaud, Serial, Probe, Dump, Stream };

constexpr uint32_t kOneBit = 1u << 24;  // baud steps are fractions of this
constexpr int kBusPatience = 10000000;  // clocks: CHECK_DATA may wait for a verification
constexpr uint8_t kRoom = 2, kVerified = 16;  // among a check's flags

[[noreturn]] void fail(const char *cause) {
    std::fprintf(stderr, "%s\n", cause);
    std::exit(1);
}

template <typename Value> void append(Bytes &bytes, const Value &value) {
    auto start = reinterpret_cast<const uint8_t *>(&value);
    bytes.insert(bytes.end(), start, start + sizeof value);
}

uint32_t word_at(const uint8_t *bytes) { return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | uint32_t{bytes[3]} << 24; }

// The host's end of the serial line. Bytes go out without gaps.
class HostUart {
  public:
    uint32_t step = kOneBit / 8;
    std::deque<uint8_t> to_send;
    Bytes received;

    bool quiet() const { return to_send.empty() && tx_bits_ == 0 && rx_bits_ == 0; }

    bool transmit() {
        if (tx_bits_ != 0 && (tx_phase_ += step) >= kOneBit) {
            tx_phase_ -= kOneBit;
            tx_shift_ >>= 1;
            tx_bits_--;
        }
        if (tx_bits_ == 0 && !to_send.empty()) {
            tx_shift_ = 0x200u | to_send.front() << 1;
            tx_bits_ = 10;
            to_send.pop_front();
        }
        return tx_bits_ == 0 || tx_shift_ & 1;
    }

    void receive(bool level) {
        if (rx_bits_ == 0) {
            if (previous_ && !level) rx_bits_ = 10, rx_phase_ = kOneBit / 2 + step;
        } else if ((rx_phase_ += step) >= kOneBit) {
            rx_phase_ -= kOneBit;
            if (--rx_bits_ != 0) rx_shift_ = rx_shift_ >> 1 | level << 7;
            else if (level) received.push_back(rx_shift_);
        }
        previous_ = level;
    }

  private:
    uint32_t tx_phase_ = 0, tx_shift_ = 0, tx_bits_ = 0, rx_phase_ = 0, rx_bits_ = 0;
    uint8_t rx_shift_ = 0;
    bool previous_ = true;
};

class Harness {
  public:
    Harness(VerilatedContext &context, [[maybe_unused]] const char *waves) : top_(&context) {
#if VM_TRACE
        top_.trace(&waves_, 99);
        waves_.open(waves);
#endif
    }

    Bytes execute(uint32_t code, uint32_t a, uint32_t b, const Bytes &data) {
        Bytes answer;
        switch (code) {
        case Reset: reset(a); break;
        case Write:
            for (size_t i = 0; i + 4 <= data.size(); i += 4) write(a, word_at(&data[i]));
            break;
        case Read:
            while (b--) append(answer, read(a));
            break;
        case Wait:
            while (a-- && !top_.reply_o && !top_.idle_o && !(top_.flags_o & kRoom)) tick();
            break;
        case Run:
            while (a--) tick();
            break;
        case HostBaud: uart_.step = a; break;
        case Serial:
            uart_.to_send.insert(uart_.to_send.end(), data.begin(), data.end());
            for (quiet_bits_ = data.empty() ? quiet_bits_ : 0; a && !at_rest(); a--) tick();
            answer.push_back(at_rest());
            append(answer, uint32_t(uart_.to_send.size()));
            answer.insert(answer.end(), uart_.received.begin(), uart_.received.end());
            uart_.received.clear();
            break;
        case Probe:
            append(answer, clocks_);
            append(answer, address_digest_);
            if (a) address_digest_ = 0;
            break;
        case Dump: append(answer, *top_.rootp->vlSymsp); break;
        case Stream:
            append(answer, stream(data, a));
            append(answer, verified_clocks_);
            answer.push_back(top_.irq_o);
            break;
        default: fail("unknown command");
        }
        return answer;
    }

  private:
    // Nothing more will happen until the host sends a byte.
    bool at_rest() const { return quiet_bits_ > 24 * uint64_t{kOneBit}; }

    void edge(bool level) {
        top_.clk_i = level;
        top_.eval();
#if VM_TRACE
        waves_.dump(10 * clocks_ + 5 * level);
#endif
    }

    void tick() {
        top_.uart_rx_i = uart_.transmit();
        edge(false);
        edge(true);
        clocks_++;
        if (top_.rst_i) return;
        verified_clocks_ += (top_.flags_o & kVerified) != 0;
        uart_.receive(top_.uart_tx_o);
        quiet_bits_ = top_.idle_o && uart_.quiet() ? quiet_bits_ + uart_.step : 0;
        if (!top_.idle_o) {
            address_digest_ = (address_digest_ << 29 | address_digest_ >> 35) * 0x9e3779b97f4a7c15u + top_.addresses_o;
        }
    }

    // A step of 0 chooses the registers, any other the serial line.
    void reset(uint32_t baud_step) {
        top_.serial_i = baud_step != 0;
        top_.baud_step_i = baud_step;
        top_.s_axil_awvalid = top_.s_axil_wvalid = top_.s_axil_arvalid = top_.s_axis_tvalid = 0;
        top_.s_axil_bready = top_.s_axil_rready = 1;
        top_.s_axil_wstrb = 0xf;
        top_.rst_i = 1;
        for (int i = 0; i < 4; i++) tick();
        top_.rst_i = 0;
        tick();
    }

    // Runs until `signal`, which is registered, is high.
    void await(const CData &signal) {
        for (int waited = 0; !signal; waited++) {
            if (waited == kBusPatience) fail("the AXI4-Lite port does not answer");
            tick();
        }
    }

    void write(uint32_t address, uint32_t word) {
        top_.s_axil_awaddr = address & 0xfff;
        top_.s_axil_wdata = word;
        top_.s_axil_awvalid = top_.s_axil_wvalid = 1;
        await(top_.s_axil_awready);
        tick();
        top_.s_axil_awvalid = top_.s_axil_wvalid = top_.s_axil_wdata = 0;
        await(top_.s_axil_bvalid);
        tick();
    }

    uint32_t read(uint32_t address) {
        top_.s_axil_araddr = address & 0xfff;
        top_.s_axil_arvalid = 1;
        await(top_.s_axil_arready);
        tick();
        top_.s_axil_arvalid = 0;
        await(top_.s_axil_rvalid);
        uint32_t word = top_.s_axil_rdata;
        tick();
        return word;
    }

    // A beat is its data, then a byte each for tkeep, tlast and the idle clocks ahead of it. Returns how many were taken.
    uint32_t stream(const Bytes &beats, uint32_t clocks) {
        uint32_t taken = 0;
        for (const uint8_t *beat = beats.data(); taken < beats.size() / 7; taken++, beat += 7) {
            for (int idle = top_.s_axis_tvalid ? 0 : beat[6]; idle; idle--) tick();
            top_.s_axis_tdata = word_at(beat);
            top_.s_axis_tkeep = beat[4], top_.s_axis_tlast = beat[5], top_.s_axis_tvalid = 1;
            for (; !top_.s_axis_tready; tick()) {
                if (clocks-- == 0) return taken;  // the beat stays on offer
            }
            tick();
            top_.s_axis_tvalid = top_.s_axis_tdata = 0;
        }
        return taken;
    }

    Vdevice top_;
    HostUart uart_;
    uint64_t clocks_ = 0, quiet_bits_ = 0, address_digest_ = 0, verified_clocks_ = 0;
#if VM_TRACE
    VerilatedVcdC waves_;
#endif
};

}  // namespace

// Arguments: the file for waveforms, then Verilator's own.
int main(int argc, char **argv) {
    if (argc < 2) fail("this program is started by the isolane package");
    // Whatever the design prints goes to standard error, clear of the answers.
    FILE *answers = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);

    VerilatedContext context;
    context.threads(1);
    context.commandArgs(argc, argv);
    context.traceEverOn(VM_TRACE);
    auto harness = std::make_unique<Harness>(context, argv[1]);

    for (uint32_t command[4]; std::fread(command, sizeof command, 1, stdin) == 1;) {
        Bytes data(command[3]);
        if (!data.empty() && std::fread(data.data(), data.size(), 1, stdin) != 1) break;
        Bytes answer = harness->execute(command[0], command[1], command[2], data);
        uint32_t length = answer.size();
        std::fwrite(&length, sizeof length, 1, answers);
        std::fwrite(answer.data(), 1, length, answers);
        std::fflush(answers);
    }
}
