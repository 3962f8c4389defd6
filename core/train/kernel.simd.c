typedef int cn_kernel_follows;
