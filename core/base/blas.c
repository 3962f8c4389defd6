#include "base/blas.h"

#include "base/memory.h"

#include <dlfcn.h>

// OpenBLAS maps a buffer for itself and one for each caller, and retries for ever if it cannot.
static const double BUFFER_BYTES = 136e6;

cn_blas_routines cn_blas;

static cn_status find(cn_job *job, void *library, const char *name, void *routine) {
  *(void **)routine = library ? dlsym(library, name) : NULL;
  return *(void **)routine ? CN_OK : CN_FAIL(job, "cannot load OpenBLAS: %s", dlerror());
}

cn_status cn_blas_load(cn_job *job) {
  static bool loaded;
  if (loaded)
    return CN_OK;
  CN_TRY(cn_check_memory(job, 2 * BUFFER_BYTES, "OpenBLAS", "raise the limit on memory"));
  void *library;
  CN_BLAS(library = dlopen(CN_BLAS_LIBRARY, RTLD_NOW | RTLD_GLOBAL));
  void *lapacke = library ? dlopen(CN_LAPACKE_LIBRARY, RTLD_LAZY) : NULL;
#define FIND(name) CN_TRY(find(job, #name[0] == 'L' ? lapacke : library, #name, &cn_blas.name));
  CN_BLAS_ROUTINES(FIND)
  loaded = true;
  return CN_OK;
}
