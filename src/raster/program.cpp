#include "raster/program.hpp"

#include "raster/paint.hpp"
#include "raster/runs.hpp"
#include <daub/pass.hpp>

namespace daub::raster {
namespace {

/// Leaves each value in a word of its own.
template <std::size_t Count>
struct LoosePacking {
    static constexpr std::size_t value_count = Count;

    struct Cursor {
        std::array<std::int32_t, Count> values;

        friend Cursor operator+(const Cursor& a, const Cursor& b) {
            return {for_values<LoosePacking>([&](std::size_t i) { return a.values[i] + b.values[i]; })};
        }
        friend Cursor times(const Cursor& a, std::int32_t n) {
            return {for_values<LoosePacking>([&](std::size_t i) { return a.values[i] * n; })};
        }
        friend Cursor operator*(const Cursor& a, std::uint32_t n) {
            return times(a, static_cast<std::int32_t>(n));
        }
    };

    static Cursor pack(const std::int32_t* values) {
        return {for_values<LoosePacking>([&](std::size_t i) { return values[i]; })};
    }
};

/// Bayer's matrix, a row in each word.
constexpr std::array<std::uint32_t, 4> dither_rows{0xA828'8808, 0x68E8'48C8, 0x9818'B838, 0x58D8'78F8};

/// Gathers pieces until the lanes are full, and then runs the stages over them.
class Chunk {
public:
    Chunk(const Surface& surface, const Paint& paint)
        : program_{*paint.program}, pixels_{static_cast<std::byte*>(surface.pixels)}, stride_{surface.stride},
          pixel_shift_{surface.pixel_bytes() >> 1}, room_{static_cast<std::int32_t>(
                                                        (Program::lane_bytes - 8) >>
                                                        (pixel_shift_ == 2 ? 2 : 1))} {
        program_.surface = &surface;
        program_.pixel = paint.pixel;
    }

    /// Where a run is cut depends on nothing but itself, so that bands agree. Steps `values` on if it is.
    [[gnu::always_inline]] void add(std::int32_t x, std::int32_t y, std::int32_t count,
                                    std::int32_t* values) {
        for (;;) {
            const std::int32_t taken = smaller(count, room_);
            if (used_ + taken > room_ || next_ == program_.piece_room.data() + program_.piece_room.size())
                [[unlikely]] {
                run();
            }
            std::byte* const first = pixels_ + ((y * stride_ + x) << pixel_shift_);
            used_ +=
                (used_ ^ static_cast<std::int32_t>(reinterpret_cast<std::uintptr_t>(first) >> pixel_shift_)) &
                1;
            const std::uint32_t dither =
                std::rotr(dither_rows[static_cast<std::size_t>((y + program_.origin.y) & 3)],
                          static_cast<int>((x + program_.origin.x) * 8));
            *next_++ = {first, values, taken, used_, dither};
            used_ += taken;
            if ((count -= taken) == 0) [[likely]] {
                return;
            }
            run();
            x += taken;
            for (std::size_t i = 0; i != program_.value_count; ++i) {
                values[i] += values[i + program_.value_count] * taken;
            }
        }
    }

    [[gnu::always_inline]] void run() {
        program_.piece_count = static_cast<std::size_t>(next_ - program_.piece_room.data());
        for (const Step& step :
             std::span{program_.steps}.first(program_.piece_count != 0 ? program_.step_count : 0)) {
            step.stage(program_, step);
        }
        next_ = program_.piece_room.data();
        used_ = 0;
    }

private:
    Program& program_;
    std::byte* pixels_;
    std::ptrdiff_t stride_;
    int pixel_shift_;
    std::int32_t room_; ///< Short of the lanes, which leaves a place for a pixel that keeps pairs aligned.
    std::int32_t used_ = 0;
    Piece* next_ = program_.piece_room.data();
};

/// Each run is its place, its count, its values and their steps.
[[gnu::noinline]] void paint_words(const Surface& surface, const Paint& paint, std::int32_t* run,
                                   const std::int32_t* end) {
    Chunk chunk{surface, paint};
    for (const std::size_t words = 2 + 2 * std::size_t{paint.value_count}; run != end; run += words) {
        chunk.add(run[0] & 0xFFFF, run[0] >> 16, run[1], run + 2);
    }
    chunk.run();
}

template <std::size_t Count>
void fill_staged(const Surface& surface, const Polygon& polygon, const Planes& planes, const Span* span,
                 const Span* end) {
    using Own = Job<typename LoosePacking<Count>::Cursor, std::int32_t>;
    using Entry = Run<typename LoosePacking<Count>::Cursor, std::int32_t>;
    static_assert(sizeof(Entry) == (2 + 2 * Count) * sizeof(std::int32_t));
    const auto paint = [](const Own& job, Entry* first, Entry* last) {
        paint_words(job.surface, job.paint, reinterpret_cast<std::int32_t*>(first),
                    reinterpret_cast<std::int32_t*>(last));
    };
    cut_spans<LoosePacking<Count>>(Own{surface, polygon.paint, paint}, planes, span, end);
}

template <>
void fill_staged<0>(const Surface& surface, const Polygon& polygon, const Planes& /*planes*/,
                    const Span* span, const Span* end) {
    Chunk chunk{surface, polygon.paint};
    std::int32_t no_values = 0;
    for (; span != end; ++span) {
        chunk.add(span->left, span->y, span->right - span->left, &no_values);
    }
    chunk.run();
}

template <std::size_t Count>
constexpr Filler staged_filler{paint_spans, fill_staged<Count>};

using FogCurve = std::array<std::uint8_t, (fog_range >> fog_curve_shift) + 1>;

/// `clear_share` takes the way from near to far, and both are from 0 to 1.
consteval FogCurve fog_curve(auto clear_share) {
    FogCurve curve{};
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const double way = (static_cast<double>(i) + 0.5) / static_cast<double>(curve.size() - 1);
        curve[i] = static_cast<std::uint8_t>(i + 1 == curve.size() ? 32 : 32.5 - 32 * clear_share(way));
    }
    return curve;
}

constexpr FogCurve linear_fog = fog_curve([](double way) { return 1 - way; });

constexpr FogCurve exponential_fog = fog_curve([](double way) {
    double power = 1 - way * Fog::exponential_reach.raw / 65536 / 65536;
    for (int i = 0; i < 16; ++i) {
        power *= power;
    }
    return power;
});

} // namespace

void use_program(Paint& paint, Program& program) {
    struct Width {
        std::uint8_t values;
        const Filler* filler;
    };
    static constexpr std::array<Width, 5> widths{{{0, &staged_filler<0>},
                                                  {3, &staged_filler<3>},
                                                  {4, &staged_filler<4>},
                                                  {5, &staged_filler<5>},
                                                  {max_values, &staged_filler<max_values>}}};
    const Width* width = widths.data();
    while (width->values < paint.value_count) {
        ++width;
    }
    paint.use(width->filler, width->values, paint.coordinate_count);
    paint.program = &program;
    program.value_count = width->values;
}

const std::uint8_t* fog_weights(bool exponential) {
    return (exponential ? exponential_fog : linear_fog).data();
}

} // namespace daub::raster
