# Synthesis, bitstreams and export; see docs/builds.md. Results go to build/$(CONFIG).
flow_option = $(if $2,'--$1=$(subst ','\'',$2)')
FLOW = $(PYTHON) -m isolane.flow $@ $(call flow_option,config,$(CONFIG)) $(call flow_option,scheme,$(SCHEME)) \
	$(call flow_option,board,$(BOARD)) $(call flow_option,clock-mhz,$(CLOCK_MHZ)) $(call flow_option,baud,$(BAUD)) \
	$(call flow_option,seed,$(SEED)) $(call flow_option,out,$(OUT)) $(call flow_option,loader,$(LOADER)) \
	$(call flow_option,prefix,$(PREFIX)) $(call flow_option,profiler,$(PROFILER)) \
	$(if $(filter command line,$(origin KEY)),'--key=$(subst ','\'',$(KEY))') \
	$(if $(filter 1,$(FLASH)),--flash)

# Only the command line sets these: a variable of the same name in the environment does not.
LOADER :=
PREFIX :=
PROFILER :=

.PHONY: synth bitstream repack program export

synth program export: setup
	@$(FLOW)

bitstream repack: setup-flows
	@$(FLOW)
