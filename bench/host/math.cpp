// Daub's maths beside libfixmath's. On the host that is Debian's, built without optimisation and with result
// caches, so its rows show what linking that package gives. For a board it is built from source at -O2.

#include <daub/fixmath.hpp>
#include <daub/transform.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <random>
#include <vector>

namespace {

using daub::Angle;
using daub::Fixed;
using daub::Quaternion;
using daub::Transform;
using daub::Vec3;

// More inputs than libfixmath's caches or a branch predictor can remember.
constexpr std::size_t input_count = 1 << 15;

struct Input {
    Fixed a, b; // within +-128
    Vec3 point;
    Quaternion turn;
    Transform pose;
};

std::vector<Input> make_inputs() {
    std::mt19937 engine{1};
    const auto number = [&] { return Fixed::from_raw(static_cast<std::int32_t>(engine()) >> 8); };
    std::vector<Input> inputs(input_count);
    for (Input& input : inputs) {
        input.a = number();
        input.b = number();
        input.point = {number(), number(), number()};
        input.turn = normalized(Quaternion{number(), number(), number(), number()});
        input.pose = Transform::from_parts(input.point, input.turn, {2, 3, 4});
    }
    return inputs;
}

template <typename Operation>
void math(benchmark::State& state, Operation operation) {
    const std::vector<Input> inputs = make_inputs();
    std::size_t next = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        auto result = operation(inputs[next++ % input_count]);
        benchmark::DoNotOptimize(result);
    }
}

BENCHMARK_CAPTURE(math, multiply, [](const Input& in) { return in.a * in.b; });
BENCHMARK_CAPTURE(math, multiply_libfixmath, [](const Input& in) { return fix16_mul(in.a.raw, in.b.raw); });
BENCHMARK_CAPTURE(math, divide, [](const Input& in) { return in.a / in.b; });
BENCHMARK_CAPTURE(math, divide_libfixmath, [](const Input& in) { return fix16_div(in.a.raw, in.b.raw); });
BENCHMARK_CAPTURE(math, sqrt, [](const Input& in) { return sqrt(abs(in.a)); });
BENCHMARK_CAPTURE(math, sqrt_libfixmath, [](const Input& in) { return fix16_sqrt(abs(in.a).raw); });
BENCHMARK_CAPTURE(math, sin, [](const Input& in) { return sin(Angle::radians(in.a)); });
BENCHMARK_CAPTURE(math, sin_libfixmath, [](const Input& in) { return fix16_sin(in.a.raw); });
BENCHMARK_CAPTURE(math, atan2, [](const Input& in) { return atan2(in.a, in.b).to_radians(); });
BENCHMARK_CAPTURE(math, atan2_libfixmath, [](const Input& in) { return fix16_atan2(in.a.raw, in.b.raw); });

BENCHMARK_CAPTURE(math, normalized, [](const Input& in) { return normalized(in.point); });
BENCHMARK_CAPTURE(math, transform_point, [](const Input& in) { return in.pose * in.point; });
BENCHMARK_CAPTURE(math, compose, [](const Input& in) { return in.pose * in.pose; });
BENCHMARK_CAPTURE(math, inverse, [](const Input& in) { return inverse(in.pose); });
BENCHMARK_CAPTURE(math, look_at, [](const Input& in) { return Transform::look_at(in.point, {}); });
BENCHMARK_CAPTURE(math, slerp, [](const Input& in) { return slerp({}, in.turn, Fixed{1} / 4); });

} // namespace
