#include "core/labs/lab_list.h"

#include "core/engine/lab.h"

// A lab's name here is its namespace, which has a function `Lab lab()`.
// clang-format off
#define CREDENCE_LABS(LAB) \
    LAB(coin) \
    LAB(mean) \
    LAB(linear) \
    LAB(gp) \
    LAB(glm) \
    LAB(model) \
    LAB(occam) \
    LAB(kl) \
    LAB(vi) \
    LAB(mcmc) \
    LAB(bnn) \
    LAB(compare) \
    LAB(wide) \
    LAB(simplex) \
    LAB(classify) \
    LAB(evaluate) \
    LAB(active) \
    LAB(bayesopt) \
    LAB(pictures) \
    LAB(lesion) \
    LAB(segment)


#define CREDENCE_DECLARE(name) namespace labs::name { Lab lab(); }
#define CREDENCE_ADD(name) addLab(labs::name::lab());
// clang-format on

namespace credence {

CREDENCE_LABS(CREDENCE_DECLARE)

void addBuiltInLabs() {
    CREDENCE_LABS(CREDENCE_ADD)
}

}  // namespace credence
