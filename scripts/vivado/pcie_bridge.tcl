# The vendor's PCIe endpoint for rtl/boards/isolane_acorn.sv: XDMA, Gen 2 by one lane, with its AXI4-Lite master on BAR 0.

proc create_pcie_bridge {clock_mhz} {
    file delete -force ip
    file mkdir ip
    create_ip -name xdma -vendor xilinx.com -library ip -module_name isolane_pcie_bridge -dir ip
    set_property -dict [list \
        CONFIG.mode_selection Advanced \
        CONFIG.pl_link_cap_max_link_width X1 \
        CONFIG.pl_link_cap_max_link_speed 5.0_GT/s \
        CONFIG.axi_data_width 64_bit \
        CONFIG.axisten_freq $clock_mhz \
        CONFIG.axilite_master_en true \
        CONFIG.axilite_master_scale Kilobytes \
        CONFIG.axilite_master_size 4 \
        CONFIG.xdma_axi_intf_mm AXI_Stream \
        CONFIG.cfg_mgmt_if false \
    ] [get_ips isolane_pcie_bridge]
    synth_ip [get_ips isolane_pcie_bridge]
}

# The core puts lane 0 on transceiver X0Y7, but the card wires it to X0Y6.
proc place_pcie_lane {} {
    set channel [get_cells -hierarchical -filter {REF_NAME == GTPE2_CHANNEL}]
    reset_property LOC $channel
    set_property LOC GTPE2_CHANNEL_X0Y6 $channel
}
