#include "preview/painter.hpp"

#include "asset/format.hpp"
#include "compile/palette/survey.hpp"
#include "compile/plain.hpp"
#include "preview/numbers.hpp"
#include <daub/canvas.hpp>
#include <daub/debug_views.hpp>
#include <daub/detail.hpp>

#include <stdexcept>
#include <utility>

namespace daub::preview {
namespace {

using compile::AssetKind;

constexpr std::size_t first_work_bytes = std::size_t{256} << 10;
constexpr std::size_t max_work_bytes = std::size_t{1} << 30;

const PixelFormat& format_of(Encoding encoding, DebugView debug = DebugView::none) {
    const std::array<const PixelFormat*, 5> displays{&rgb565, &rgb565_swapped, &bgr555, &indexed8, &xrgb8888};
    const std::array<const PixelFormat*, 4> views{displays[static_cast<std::size_t>(encoding)],
                                                  &rgb565_draw_order, &rgb565_overdraw, &rgb565_wireframe};
    return *views[static_cast<std::size_t>(debug)];
}

Fog fog_of(const source::Fog& fog, int unit_exponent) {
    const Colour colour = compile::nearest_colour(fog.colour * 255.0);
    const double unit = std::ldexp(1.0, -unit_exponent);
    if (fog.exponential) {
        return {colour, true, 0, to_fixed(to_double(Fog::exponential_reach) / fog.density * unit)};
    }
    return Fog::linear(colour, to_fixed(fog.near_distance * unit), to_fixed(fog.far_distance * unit));
}

void append_rows(const Surface& band, source::Image& image) {
    for (int y = 0; y < band.size.height; ++y) {
        for (int x = 0; x < band.size.width; ++x) {
            const Colour colour = band.colour_at(x, y);
            image.texels.push_back({colour.red, colour.green, colour.blue, 255});
        }
    }
}

/// Displays have no alpha, but it is what keeps a pixel from following its background.
void recover_alpha(source::Image& on_black, const source::Image& on_white) {
    for (std::size_t i = 0; i < on_black.texels.size(); ++i) {
        std::array<std::uint8_t, 4>& texel = on_black.texels[i];
        int alpha = 0;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            alpha = std::max(
                {alpha, 255 - std::max(on_white.texels[i][channel] - texel[channel], 0), +texel[channel]});
        }
        for (std::size_t channel = 0; channel < 3 && alpha != 0; ++channel) {
            texel[channel] = static_cast<std::uint8_t>((texel[channel] * 255 + alpha / 2) / alpha);
        }
        texel[3] = static_cast<std::uint8_t>(alpha);
    }
}

void grow(std::vector<std::byte>& memory, std::size_t needed) {
    if (needed > max_work_bytes / 2) {
        throw std::runtime_error{"a frame needs more than 1 GiB of working memory"};
    }
    memory.resize(std::max(memory.size(), 2 * needed));
}

std::string sample_of(const Font& font) {
    std::string text;
    for (char32_t character = '!'; character <= 0x7FF; ++character) {
        if (!font.has(character)) {
            continue;
        }
        if (character >= 0x80) {
            text += static_cast<char>(0xC0 | character >> 6);
        }
        text += static_cast<char>(character >= 0x80 ? 0x80 | (character & 63) : character);
    }
    return text;
}

} // namespace

Painter::Painter(Asset asset, const Settings& settings)
    : asset_{asset}, settings_{settings}, encoding_{settings.encoding.value_or(asset.encoding())},
      memory_(Model::memory_bytes(asset)), model_{asset, memory_}, frame_memory_(first_work_bytes),
      scratch_(first_work_bytes) {
    if (asset.encoding() == Encoding::indexed8 && encoding_ != Encoding::indexed8 &&
        asset.texture_count() != 0) {
        throw std::runtime_error{describe(AssetError::needs_indexed8)};
    }
    if (settings.ambient) {
        model_.pass.light.ambient = to_fixed(*settings.ambient);
    }
    if (!has_own_background()) {
        model_.backdrop = {};
    }
    model_.pass.dither = settings.dither;
    use_coarser_meshes();
    if (encoding_ == Encoding::indexed8) {
        choose_palette();
    }
}

void Painter::use_coarser_meshes() {
    const format::Header& file = asset_.header();
    meshes_.reserve(settings_.detail != 0 ? file.nodes.count : 0);
    for (std::size_t i = 0; i < file.nodes.count && settings_.detail != 0; ++i) {
        auto* const node = model_.nodes()[i]->as<MeshNode>();
        // A coat's materials are numbered for the finest mesh.
        if (node != nullptr && node->kind() == Node::Kind::mesh && node->coat == nullptr) {
            std::size_t mesh = file[file.nodes][i].content;
            for (std::size_t level = 0; level < settings_.detail; ++level) {
                mesh = coarser_mesh(asset_, mesh).value_or(mesh);
            }
            node->set_mesh(meshes_.emplace_back(asset_.mesh(mesh)));
        }
    }
}

void Painter::choose_palette() {
    const std::span<const std::uint16_t> colours = compile::palette_colours(asset_);
    palette_ = settings_.palette ? settings_.palette : asset_.palette();
    if (palette_) {
        if (!colours.empty() && !std::ranges::equal(colours, *palette_->colours)) {
            throw std::runtime_error{"the asset was converted for another palette"};
        }
        return;
    }
    if (!colours.empty()) {
        own_palette_.emplace(colours).add_tables(std::nullopt, Effects::none);
    } else {
        // An asset for another display gets the colours that some of its frames have there.
        compile::Survey survey{{.background = settings_.background}};
        encoding_ = Encoding::xrgb8888;
        const int moments = std::min(settings_.frames, 4);
        for (int moment = 0; moment < moments; ++moment) {
            const double share = static_cast<double>(moment) / moments;
            survey.add(paint(settings_.seconds + share * settings_.frames / settings_.frames_per_second,
                             settings_.turntable ? 360 * share : 0));
        }
        // A texel becomes an index before it is fogged.
        if (const std::optional<Fog> fog = std::exchange(model_.pass.fog, std::nullopt)) {
            survey.add(paint(xrgb8888, settings_.background.value_or(black)));
            model_.pass.fog = fog;
        }
        encoding_ = Encoding::indexed8;
        own_palette_ = survey.palette();
    }
    palette_ = own_palette_->view();
}

/// The asset's own may have a picture, or change with time.
bool Painter::has_own_background() const {
    return settings_.background && settings_.background == asset_.background();
}

source::Image Painter::paint(double seconds, double turn) {
    director_.direct(settings_, seconds, turn);
    if (settings_.fog) {
        model_.pass.fog = fog_of(*settings_.fog, asset_.unit_exponent());
    }
    if (settings_.patterns) {
        model_.style().patterns = *settings_.patterns;
    }
    const bool is_scene = compile::kind_of(asset_) == AssetKind::scene;
    const PixelFormat& format = format_of(encoding_, is_scene ? settings_.debug : DebugView::none);
    source::Image image = paint(format, settings_.background.value_or(black));
    if (!settings_.background && settings_.debug == DebugView::none) {
        recover_alpha(image, paint(format, white));
    }
    return image;
}

source::Image Painter::paint(const PixelFormat& format, Colour background) {
    const Size size = settings_.size;
    const Size band_size{size.width,
                         settings_.band_rows != 0 ? std::min(settings_.band_rows, size.height) : size.height};
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(band_size.width * band_size.height));
    const Surface band{pixels.data(), band_size, format, palette_ ? &*palette_ : nullptr};
    source::Image image{"", size.width, size.height, {}};
    if (compile::kind_of(asset_) != AssetKind::scene) {
        for (int top = 0; top < size.height; top += band_size.height) {
            const Surface rows = band.rows(0, std::min(band_size.height, size.height - top));
            paint_plain(rows, top, background);
            append_rows(rows, image);
        }
        return image;
    }
    if (!has_own_background()) {
        model_.pass.background = background;
    }
    while (!paint_scene(band, image)) {
        image.texels.clear();
    }
    return image;
}

/// False if it has to be done again with the memory that there now is.
bool Painter::paint_scene(const Surface& band, source::Image& image) {
    Renderer renderer{frame_memory_, {}};
    model_.draw(renderer, settings_.size);
    renderer.finish();
    std::size_t most_scratch = 0;
    for (int top = 0; top < image.height; top += band.size.height) {
        const Surface rows = band.rows(0, std::min(band.size.height, image.height - top));
        // The overdraw view counts up from 0.
        std::fill_n(static_cast<std::byte*>(rows.pixels), rows.size.height * rows.stride * rows.pixel_bytes(),
                    std::byte{});
        report_ = renderer.paint(rows, top, scratch_);
        report_.scratch_bytes = most_scratch = std::max(most_scratch, report_.scratch_bytes);
        if (report_.out_of_memory) {
            grow(frame_memory_, std::max(report_.frame_bytes, frame_memory_.size()));
            grow(scratch_, std::max(report_.scratch_bytes, scratch_.size()));
            return false;
        }
        if (any(report_.missing_effects)) {
            throw std::runtime_error{describe_missing(report_.missing_effects)};
        }
        if (!report_.complete()) {
            throw std::runtime_error{"the camera or a mesh's transform is outside the renderer's range"};
        }
        append_rows(rows, image);
    }
    return true;
}

void Painter::paint_plain(const Surface& band, int top, Colour background) const {
    const auto [width, height] = settings_.size;
    Canvas canvas{band, settings_.size, top};
    canvas.clear(background);
    if (const AssetKind kind = compile::kind_of(asset_); kind == AssetKind::image) {
        const Texture texture = asset_.texture(0);
        const double scale = std::min(1.0 * width / texture.shape.width, 1.0 * height / texture.shape.height);
        const auto side = [&](int texels) {
            return std::max(static_cast<int>(std::lround(texels * scale)), 1);
        };
        const Size shown{side(texture.shape.width), side(texture.shape.height)};
        canvas.blit(texture,
                    {(width - shown.width) / 2, (height - shown.height) / 2, shown.width, shown.height},
                    {.keyed = true});
    } else if (kind == AssetKind::palette) {
        for (int i = 0; i < 256; ++i) {
            canvas.fill({i % 16 * width / 16, i / 16 * height / 16, width, height},
                        asset_.palette()->colour(static_cast<std::uint8_t>(i)));
        }
    } else if (const std::optional<Font> font = asset_.font()) {
        constexpr int margin = 4;
        canvas.text(*font, settings_.text.empty() ? sample_of(*font) : settings_.text, margin, margin,
                    {.wrap_width = width - 2 * margin});
    } else {
        throw std::runtime_error{"the asset is damaged: its font is malformed"};
    }
    if (any(canvas.missing_effects())) {
        throw std::runtime_error{describe_missing(canvas.missing_effects())};
    }
}

} // namespace daub::preview
