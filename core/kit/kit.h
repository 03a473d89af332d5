#pragma once

// What a lab is written with. It adds the headers of its own models.

#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/engine/data_parameters.h"
#include "core/kit/bands.h"
#include "core/kit/class_panels.h"
#include "core/kit/fit_limit.h"
#include "core/kit/kernel_parameters.h"
#include "core/kit/learning.h"
#include "core/kit/network_parameters.h"
#include "core/kit/panels.h"
#include "core/kit/regression.h"
#include "core/kit/regression_parameters.h"
#include "core/kit/series.h"
#include "core/kit/training_run.h"
#include "core/math/scores.h"
#include "core/math/statistics.h"
