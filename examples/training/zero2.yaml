# Several GPUs with DeepSpeed ZeRO stage 2. Untried: see docs/training.md.
compute_environment: LOCAL_MACHINE
distributed_type: DEEPSPEED
mixed_precision: bf16
num_machines: 1
num_processes: 2 # one for each GPU
deepspeed_config:
  zero_stage: 2
  gradient_accumulation_steps: 4 # the same as --accumulate
  offload_optimizer_device: none
  offload_param_device: none
