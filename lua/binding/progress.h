// Progress on standard error: a line that rewrites itself on a terminal, and a line now and then in
// a log. $CONNOTE_QUIET turns it off.
#pragma once

#include "base/job.h"

void progress_start(void);
void progress_show(const cn_progress *at);
void progress_clear(void);
