#include "import/m3g_file.hpp"

#include "import/byte_reader.hpp"
#include "import/m3g_parse.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <zlib.h>

namespace daub::import::m3g {
namespace {

namespace fs = std::filesystem;
using Bytes = std::span<const std::byte>;

constexpr std::string_view identifier = "\xABJSR184\xBB\r\n\x1A\n";
constexpr std::uint32_t header_type = 0;
constexpr std::uint32_t reference_type = 255;
constexpr std::size_t section_overhead = 13;
constexpr std::uint64_t best_deflate_ratio = 1032;

const Bytef* zlib_bytes(Bytes bytes) {
    return reinterpret_cast<const Bytef*>(bytes.data());
}

// No more than `size` bytes are ever made, whatever the stream holds.
std::vector<std::byte> inflate_section(Bytes stream, std::size_t size) {
    if (size > best_deflate_ratio * stream.size()) {
        refuse("a section of ", stream.size(), " bytes cannot inflate to the ", size, " that it claims");
    }
    std::vector<std::byte> content(size);
    uLongf made = size;
    const int status =
        uncompress(reinterpret_cast<Bytef*>(content.data()), &made, zlib_bytes(stream), stream.size());
    if (status == Z_BUF_ERROR) {
        refuse("a compressed section inflates to more than the ", size, " bytes that it claims");
    }
    if (status != Z_OK || made != size) {
        refuse("a compressed section is damaged");
    }
    return content;
}

// Returns the file's size, or 0 if the header does not know it.
std::size_t read_header(Bytes body) {
    ByteReader header{body, "the M3G header"};
    const std::uint32_t major = header.u8();
    const std::uint32_t minor = header.u8();
    if (major != 1 || minor > 1) {
        refuse("M3G version ", major, ".", minor, major == 2 ? " (JSR-297)" : "",
               " is not supported; export as M3G 1.0 or glTF 2.0");
    }
    header.u8();
    return header.u32();
}

class Parser {
public:
    Parser(File& file, const Folder& folder) : file_{file}, folder_{folder} {}

    // Returns the objects by number, with null for 0 and for the header.
    std::vector<Object*> read(Bytes bytes, const fs::path& path) {
        ByteReader sections{bytes, "the M3G file"};
        if (as_text(sections.bytes(identifier.size())) != identifier) {
            refuse("the M3G identifier is damaged, as by a transfer in text mode");
        }
        open_files_.push_back(fs::weakly_canonical(path));
        std::vector<Object*> objects{nullptr};
        std::size_t size = 0;
        // The file may be the start of a longer one.
        while (objects.size() == 1 || bytes.size() - sections.left() < (size == 0 ? bytes.size() : size)) {
            const std::vector<std::byte> content = read_section(sections);
            ByteReader frames{content, "an M3G object"};
            while (frames.left() != 0) {
                const std::uint32_t type = frames.u8();
                const Bytes body = frames.bytes(frames.u32());
                if (objects.size() > 1) {
                    objects.push_back(read_object(type, body, objects));
                } else if (type == header_type) {
                    size = read_header(body);
                    objects.push_back(nullptr);
                } else {
                    refuse("the M3G file does not start with a header");
                }
            }
        }
        open_files_.pop_back();
        return objects;
    }

private:
    std::vector<std::byte> read_section(ByteReader& sections) {
        ByteReader start = sections;
        const std::uint32_t compression = sections.u8();
        const std::size_t length = sections.u32();
        const std::size_t size = sections.u32();
        if (length < section_overhead) {
            refuse("a section claims a length of ", length, " bytes");
        }
        const Bytes payload = sections.bytes(length - section_overhead);
        const Bytes checked = start.bytes(length - 4);
        if (sections.u32() != adler32_z(1, zlib_bytes(checked), checked.size())) {
            refuse("a section's checksum is wrong, so the file is damaged");
        }
        if (compression > 1) {
            refuse("compression scheme ", compression, " is not part of M3G");
        }
        if (size == 0) {
            return {};
        }
        memory_.spend(size);
        if (compression == 1) {
            return inflate_section(payload, size);
        }
        if (size != payload.size()) {
            refuse("a section holds ", payload.size(), " bytes instead of ", size);
        }
        return {payload.begin(), payload.end()};
    }

    Object* read_object(std::uint32_t type, Bytes body, std::span<Object* const> earlier) {
        object_count_.spend(1);
        if (type != reference_type) {
            return file_.all.emplace_back(parse_object(type, body, earlier, memory_)).get();
        }
        const std::string_view text = as_text(body);
        if (text.empty() || text.find('\0') != text.size() - 1) {
            refuse("an external reference is not one string");
        }
        return follow(std::string{text.data()});
    }

    Object* follow(const std::string& name) {
        references_.spend(1);
        const fs::path path =
            folder_.require(name, open_files_.size() > 1 ? open_files_.back().parent_path() : "");
        if (std::ranges::count(open_files_, fs::canonical(path)) != 0) {
            refuse("the external references form a cycle through ", name);
        }
        if (open_files_.size() == max_m3g_nesting) {
            refuse("external references are nested more than ", max_m3g_nesting, " deep");
        }
        memory_.spend(fs::file_size(path));
        const std::vector<std::byte> bytes = source::read_file(path);
        if (!as_text(bytes).starts_with(identifier)) {
            return add_image(bytes, name);
        }
        try {
            for (Object* object : read(bytes, path)) {
                if (object != nullptr && !object->referred_to) {
                    return object;
                }
            }
        } catch (const std::runtime_error& error) {
            refuse(name, ": ", error.what());
        }
        refuse(name, " holds no object");
    }

    Object* add_image(Bytes bytes, const std::string& name) {
        auto image = std::make_unique<Image2D>();
        set_picture(*image, source::decode_image(bytes, name));
        memory_.spend(4 * image->picture.texels.size());
        return file_.all.emplace_back(std::move(image)).get();
    }

    File& file_;
    const Folder& folder_;
    std::vector<fs::path> open_files_;
    Budget memory_{max_m3g_bytes, "bytes once unpacked"};
    Budget object_count_{max_m3g_objects, "objects"};
    Budget references_{max_m3g_references, "external references"};
};

} // namespace

void set_picture(Image2D& image, source::Image picture) {
    image.picture = std::move(picture);
    image.has_colour = true;
    image.has_alpha =
        std::ranges::any_of(image.picture.texels, [](const auto& texel) { return texel[3] != 255; });
    image.is_placeholder = std::max(image.picture.width, image.picture.height) <= placeholder_side;
}

File parse_file(Bytes bytes, const fs::path& path, const Folder& folder) {
    File file;
    file.objects = Parser{file, folder}.read(bytes, path);
    std::erase(file.objects, nullptr);
    return file;
}

} // namespace daub::import::m3g
