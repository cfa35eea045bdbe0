#include "evaluation.h"
#include "fuzz_target.h"

void tryInput(std::string_view input) {
    evaluate(input, gatewalk::policy::Profile::Smolagents);
}
