// Whole runs, of executables put together here so that no cross compiler is needed.
#include "catch.hpp"
#include "meter/report.hpp"
#include "source/scratch.hpp"

#include <elf.h>

using namespace daub;

namespace {

using Code = std::vector<std::uint32_t>;

constexpr std::uint32_t origin = 0x8000;
constexpr std::uint32_t nop = 0xe1a00000;
constexpr std::uint32_t svc = 0xef123456;

// `region` starts at meter_begin. meter_end follows it, prints "!" and exits with code 5.
std::string executable(Code region) {
    const auto end = static_cast<std::uint32_t>(origin + 4 * region.size());
    region.insert(region.end(), {0xe3a00003, // mov r0, #SYS_WRITEC
                                 0xe28f1014, // adr r1, the character
                                 svc,
                                 0xe3a00020, // mov r0, #SYS_EXIT_EXTENDED
                                 0xe28f1000, // adr r1, the reason and code
                                 svc, 0x20026, 5, '!'});
    std::string file(sizeof(Elf32_Ehdr), '\0');
    const auto append = [&](const auto& items) {
        const auto offset = static_cast<std::uint32_t>(file.size());
        file.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
        return offset;
    };
    const auto size = static_cast<std::uint32_t>(4 * region.size());
    const std::uint32_t code = append(region);
    const std::uint32_t names = append(std::string{"meter_begin\0meter_end\0", 22});
    const std::uint32_t symbols =
        append(std::array{Elf32_Sym{0, origin, 0, STT_FUNC, 0, 0}, Elf32_Sym{12, end, 24, STT_FUNC, 0, 0}});
    Elf32_Ehdr header{};
    std::memcpy(header.e_ident, ELFMAG, SELFMAG);
    header.e_ident[EI_CLASS] = ELFCLASS32;
    header.e_type = ET_EXEC;
    header.e_machine = EM_ARM;
    header.e_entry = origin;
    header.e_phnum = 1;
    header.e_phoff = append(std::array{Elf32_Phdr{PT_LOAD, code, origin, origin, size, size, 0, 0}});
    header.e_shnum = 2;
    header.e_shoff =
        append(std::array{Elf32_Shdr{0, SHT_STRTAB, 0, 0, names, 22, 0, 0, 0, 0},
                          Elf32_Shdr{0, SHT_SYMTAB, 0, 0, symbols, 2 * sizeof(Elf32_Sym), 0, 0, 0, 0}});
    std::memcpy(file.data(), &header, sizeof header);
    return file;
}

meter::Result run_file(const std::string& file) {
    meter::Options options;
    options.cycle_limit = 10'000;
    return meter::run(test::Scratch{}.write("program.elf", file), options);
}

meter::Result run(const Code& region) {
    return run_file(executable(region));
}

} // namespace

TEST_CASE("the meter counts and reports a region") {
    const meter::Result result = run({
        0xe3a0000a, // mov r0, #10
        0xe2500001, // subs r0, r0, #1
        0x1afffffd, // bne to the subs
        0xe51d1018, // ldr r1, [sp, #-24]
    });
    CHECK(result.exit_code == 5);
    CHECK(result.output == "!");
    std::ostringstream report;
    meter::print_summary(report, result);
    meter::print_profile(report, result);
    meter::print_hot(report, result, 3);
    CHECK(report.str() == "region_cycles 120\n"
                          "regions 1\n"
                          "mean_cycles 120\n"
                          "worst_cycles 120\n"
                          "mean_instructions 22\n"
                          "mean_core_cycles 40\n"
                          "mean_fetch_stalls 40\n"
                          "mean_load_stalls 40\n"
                          "mean_store_stalls 0\n"
                          "stack_bytes 24\n"
                          "function 100.00%        120 meter_begin\n"
                          "hot  34.17%         41          1 0x00008000 meter_begin+0x0\n"
                          "hot  34.17%         41          1 0x0000800c meter_begin+0xc\n"
                          "hot  23.33%         28         10 0x00008008 meter_begin+0x8\n");
}

TEST_CASE("the meter stops a program that breaks its rules") {
    const auto code_and_cause = GENERATE(table<Code, std::string>({
        {{nop, 0xe51d1006},
         "unaligned access to 0x03fffffa, at 0x00008004 in meter_begin"}, // ldr r1, [sp, #-6]
        {{0xe14d00dc}, "unaligned access"},                               // ldrd r0, [sp, #-12]
        {{0xe3a00000, 0xe5901000}, "null pointer"},                       // mov r0, #0; ldr r1, [r0]
        {{0xe59d1000}, "UNMAPPED"},                                       // ldr r1, [sp]
        {{0xe3a00003, svc}, "input or output inside a region"},           // SYS_WRITEC
        {{0xe3a00018, svc}, "ended inside a region"},                     // SYS_EXIT
        {{0xe3a000ff, svc}, "operation 0x000000ff"},
        {{0xeafffffe}, "meter_begin was called inside a region"}, // b .
        {{nop, 0xeafffffe}, "still running after 10000 cycles"},
    }));
    CHECK_REFUSED(run(std::get<0>(code_and_cause)), std::get<1>(code_and_cause));
}

TEST_CASE("the meter refuses an unfit file") {
    std::string file = executable({nop});
    CHECK_REFUSED(run_file("#!/bin/sh"), "program.elf: not an ELF file");
    CHECK_REFUSED(run_file(file.substr(0, file.size() - 1)), "cut short");
    CHECK_REFUSED(run({}), "share an address");
    file[file.find("meter_end")] = 'x';
    CHECK_REFUSED(run_file(file), "no symbol meter_end");
    file[offsetof(Elf32_Ehdr, e_machine)] = EM_386;
    CHECK_REFUSED(run_file(file), "32-bit ARM");
}
