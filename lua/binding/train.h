// What the bindings of all training sources share.
#pragma once

#include "binding/objects.h"
#include "train/train.h"

typedef struct {
  cn_train_options options;
  cn_model *model;
  double *losses;
  cn_job job;
} bind_training;

// Reads the options at `index`, makes an empty model, and begins the job.
bind_training bind_training_begin(lua_State *L, int index);

// Ends the job. Returns the number of results: the model and its list of losses.
int bind_training_end(lua_State *L, const bind_training *training, cn_status status);
