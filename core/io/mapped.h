// Reading a mapped file that another program has cut short ends the process with SIGBUS. This
// turns that into zeros and a call to a function, which can end the job in good order.
#pragma once

#include "base/memory.h"

// Catches SIGBUS from now on. `notify` runs inside the signal handler. Later calls do nothing.
void cn_mapped_catch(void (*notify)(void));

// io/file.h keeps the list of mappings with these.
cn_status cn_mapped_add(cn_job *job, cn_span mapping);
void cn_mapped_remove(cn_span mapping);
