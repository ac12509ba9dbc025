// Unicorn executes the program; its hooks drive the pipeline and memory models.
#include "meter/meter.hpp"

#include "meter/memory.hpp"
#include "meter/pipeline.hpp"
#include "meter/semihost.hpp"
#include "source/files.hpp"

#include <unicorn/unicorn.h>

#include <algorithm>
#include <utility>

namespace daub::meter {
namespace {

constexpr std::uint32_t null_page_end = 4096;
constexpr std::uint32_t thumb_flag = 1U << 5;
constexpr std::uint32_t supervisor_call = 2; // Unicorn's number for the exception.

void check(uc_err error) {
    if (error != UC_ERR_OK) {
        throw std::runtime_error{uc_strerror(error)};
    }
}

class Machine {
public:
    Machine(std::span<const std::byte> elf, const Options& options)
        : program_{load_elf(elf, ram_)}, host_{ram_, options.arguments, program_.end, options.echo},
          memory_{options.cache_kib, options.line_fill_cycles}, cycle_limit_{options.cycle_limit} {
        result_.functions = program_.functions;
    }

    Result run() {
        start_engine();
        const uc_err error = uc_emu_start(engine_.get(), program_.entry, ~0U, 0, 0);
        if (fault_.empty() && !host_.exit_code()) {
            fault_ = error == UC_ERR_OK ? "the program stopped without exiting" : uc_strerror(error);
        }
        if (fault_.empty() && metering_) {
            fault_ = "the program ended inside a region";
        }
        if (!fault_.empty()) {
            const Function* function = result_.function_at(pc_);
            throw std::runtime_error{fault_ + ", at " + hex(pc_) +
                                     (function == nullptr ? "" : " in " + function->name)};
        }
        result_.exit_code = host_.exit_code().value_or(0);
        result_.output = host_.output();
        for (std::uint32_t i = 0; i < costs_.size(); ++i) {
            if (costs_[i].executions != 0) {
                result_.costs[2 * i] = costs_[i];
            }
        }
        return std::move(result_);
    }

private:
    // An exception must not unwind through Unicorn's generated code, so it is kept as text until the end.
    template <auto handler, typename... Arguments>
    static void hook(uc_engine* engine, Arguments... arguments, void* user) {
        Machine& machine = *static_cast<Machine*>(user);
        try {
            if (machine.fault_.empty()) {
                (machine.*handler)(arguments...);
            }
        } catch (const std::exception& error) {
            machine.fault_ = error.what();
            uc_emu_stop(engine);
        }
    }

    template <auto handler, typename... Arguments>
    void add_hook(int events) {
        void (*const callback)(uc_engine*, Arguments..., void*) = hook<handler, Arguments...>;
        uc_hook handle = 0;
        // A range that ends before it starts means every address.
        check(uc_hook_add(engine_.get(), &handle, events, reinterpret_cast<void*>(callback), this, 1, 0));
    }

    void start_engine() {
        uc_engine* engine = nullptr;
        check(uc_open(UC_ARCH_ARM, UC_MODE_ARM, &engine));
        engine_.reset(engine);
        check(uc_ctl_set_cpu_model(engine, UC_CPU_ARM_926));
        check(uc_mem_map_ptr(engine, 0, Ram::size, UC_PROT_ALL, ram_.bytes(0, Ram::size).data()));
        check(uc_reg_write(engine, UC_ARM_REG_SP, &Ram::size));
        add_hook<&Machine::on_instruction, std::uint64_t, std::uint32_t>(UC_HOOK_CODE);
        add_hook<&Machine::on_access, uc_mem_type, std::uint64_t, int, std::int64_t>(UC_HOOK_MEM_READ |
                                                                                     UC_HOOK_MEM_WRITE);
        add_hook<&Machine::on_exception, std::uint32_t>(UC_HOOK_INTR);
    }

    std::uint32_t read_register(int id) {
        std::uint32_t value = 0;
        uc_reg_read(engine_.get(), id, &value);
        return value;
    }

    void on_instruction(std::uint64_t address, std::uint32_t size) {
        charge_last_instruction();
        pc_ = static_cast<std::uint32_t>(address);
        if (now_.cycles() > cycle_limit_) {
            throw std::runtime_error{"the program is still running after " + std::to_string(cycle_limit_) +
                                     " cycles"};
        }
        if (pc_ == program_.meter_begin) {
            begin_region();
        } else if (pc_ == program_.meter_end && metering_) {
            end_region();
        }

        now_.fetch_stalls += memory_.fetch(now_.cycles(), pc_);
        const std::uint32_t cpsr = read_register(UC_ARM_REG_CPSR);
        if ((cpsr & thumb_flag) == 0) {
            issue(arm_timing(ram_.read(pc_)), cpsr);
            return;
        }
        issue(thumb_timing(ram_.read(pc_, 2)), cpsr);
        if (size == 4) {
            issue(thumb_timing(ram_.read(pc_ + 2, 2)), cpsr);
        }
    }

    // An instruction's memory stalls are known only when the next one starts.
    void charge_last_instruction() {
        const std::uint64_t before = std::exchange(charged_until_, now_.cycles());
        if (!metering_) {
            return;
        }
        const std::size_t slot = pc_ / 2;
        costs_.resize(std::max(costs_.size(), slot + 1));
        costs_[slot].cycles += charged_until_ - before;
        ++costs_[slot].executions;
    }

    void issue(const Timing& timing, std::uint32_t cpsr) {
        now_.core_cycles += pipeline_.issue(timing, cpsr);
        ++now_.instructions;
        doubleword_next_ = timing.doubleword;
    }

    void begin_region() {
        if (std::exchange(metering_, true)) {
            throw std::runtime_error{"meter_begin was called inside a region"};
        }
        at_begin_ = now_;
        stack_at_begin_ = read_register(UC_ARM_REG_SP);
    }

    void end_region() {
        metering_ = false;
        result_.regions.push_back(
            {now_.instructions - at_begin_.instructions, now_.core_cycles - at_begin_.core_cycles,
             now_.fetch_stalls - at_begin_.fetch_stalls, now_.load_stalls - at_begin_.load_stalls,
             now_.store_stalls - at_begin_.store_stalls});
    }

    void on_access(uc_mem_type type, std::uint64_t wide_address, int size, std::int64_t /*value*/) {
        const auto address = static_cast<std::uint32_t>(wide_address);
        const auto alignment =
            static_cast<std::uint32_t>(std::exchange(doubleword_next_, false) ? 8 : std::min(size, 4));
        // Unicorn would carry it out, but this core would rotate the data or drop the low address bits.
        if ((address & (alignment - 1)) != 0) {
            throw std::runtime_error{"unaligned access to " + hex(address)};
        }
        if (address < null_page_end) {
            throw std::runtime_error{"access through a null pointer"};
        }
        if (metering_ && address >= Ram::stack_bottom && address < stack_at_begin_) {
            result_.stack_bytes = std::max(result_.stack_bytes, stack_at_begin_ - address);
        }
        if (type == UC_MEM_READ) {
            now_.load_stalls += memory_.load(now_.cycles(), address);
        } else {
            now_.store_stalls += memory_.store(now_.cycles(), address);
        }
    }

    void on_exception(std::uint32_t number) {
        if (number != supervisor_call) {
            throw std::runtime_error{"the processor took an exception"};
        }
        const std::uint32_t operation = read_register(UC_ARM_REG_R0);
        if (metering_ && Semihost::is_input_or_output(operation)) {
            throw std::runtime_error{"input or output inside a region"};
        }
        const std::uint32_t answer = host_.call(operation, read_register(UC_ARM_REG_R1), now_.cycles());
        uc_reg_write(engine_.get(), UC_ARM_REG_R0, &answer);
        if (host_.exit_code()) {
            uc_emu_stop(engine_.get());
        }
    }

    Ram ram_;
    Program program_;
    Semihost host_;
    Memory memory_;
    Pipeline pipeline_;
    std::unique_ptr<uc_engine, decltype(&uc_close)> engine_{nullptr, uc_close};
    std::uint64_t cycle_limit_;

    Counts now_;
    Counts at_begin_;
    std::uint64_t charged_until_ = 0;
    std::vector<Cost> costs_; ///< One for each halfword of code.
    std::uint32_t pc_ = 0;
    std::uint32_t stack_at_begin_ = 0;
    bool metering_ = false;
    bool doubleword_next_ = false;
    std::string fault_;
    Result result_;
};

} // namespace

Result run(const std::filesystem::path& elf, const Options& options) {
    const std::vector<std::byte> file = source::read_file(elf);
    try {
        return Machine{file, options}.run();
    } catch (const std::runtime_error& error) {
        throw std::runtime_error{elf.string() + ": " + error.what()};
    }
}

} // namespace daub::meter
