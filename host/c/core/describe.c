#include "isolane.h"

const char *isolane_describe(enum isolane_status status) {
    switch (status) {
    case ISOLANE_VALID: return "valid";
    case ISOLANE_INVALID: return "invalid";
    case ISOLANE_BAD_LENGTH: return "wrong length for this scheme";
    case ISOLANE_BAD_NAME: return "a device is named sim, uart:PORT or pcie:ADDRESS, such as pcie:0000:01:00.0";
    case ISOLANE_BAD_BAUD: return "the port cannot run at this baud rate";
    case ISOLANE_UNKNOWN_SCHEME: return "unknown scheme";
    case ISOLANE_WRONG_SCHEME: return "the device runs another scheme";
    case ISOLANE_UNREADABLE: return "the message could not be read";
    case ISOLANE_CLOSED: return "the device is not open";
    case ISOLANE_ABSENT: return "the device does not exist or has gone away";
    case ISOLANE_NO_PERMISSION: return "permission denied";
    case ISOLANE_BUSY: return "the device is in use";
    case ISOLANE_ALL_ONES: return "the registers read all ones: the card is unconfigured, gone, or disabled "
                                  "(as root, write 1 to its `enable` file in /sys/bus/pci/devices)";
    case ISOLANE_FOREIGN: return "this is not an Isolane device";
    case ISOLANE_OTHER_VERSION: return "the device speaks another protocol version";
    case ISOLANE_SILENT: return "the device does not answer; check the cable, bitstream and baud rate";
    case ISOLANE_TIMEOUT: return "the device stays busy";
    case ISOLANE_LOST: return "the request was lost; check the link and its speed, and that nothing resets the device";
    case ISOLANE_NONSENSE: return "the device's answer makes no sense";
    case ISOLANE_FAULT: return "the device reported an internal fault";
    case ISOLANE_NO_RESOURCES: return "the system is out of memory, descriptors or randomness";
    case ISOLANE_KEY_LOCKED: return "the block is locked to another public key";
    case ISOLANE_NO_CHECKS: return "this call needs a bus, a PCIe card or the simulator, and a build without a loader";
    case ISOLANE_NOT_STARTED: return "no verification has been started";
    case ISOLANE_NO_IMAGE: return "this is not a whole boot image";
    case ISOLANE_OLD_IMAGE: return "the image's version is too old";
    }
    return "unknown status";
}
