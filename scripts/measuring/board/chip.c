/* An ATmega328P under simavr, as a library for chip.py. It runs only when told to. */
#include <simavr/avr_adc.h>
#include <simavr/avr_extint.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_timer.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <string.h>

#include "pins.h"

enum { DDRB = 0x24, PORTB = 0x25, DDRD = 0x2A, PORTD = 0x2B, MCUSR = 0x54, TCCR1A = 0x80, ROOM = 1 << 16 };

static avr_t *avr;
static uint8_t incoming[ROOM], outgoing[ROOM], paused, outputs, grounded, compare;
static int fed, queued, sent, edge_count, knob_mv;
static uint64_t edges[ROOM];

/* An undriven pin counts as low, as the pull-down makes it. */
static void sample(void) {
    uint8_t *io = avr->data;
    uint8_t port_b = io[TCCR1A] & 0xC0 ? compare << 1 : io[PORTB]; /* The timer takes over PB1. */
    uint8_t now = !!(io[DDRD] & io[PORTD] & ON_D(PIN_RELAY)) | !!(io[DDRB] & port_b & ON_B(PIN_PWM)) << 1;
    if (now != outputs && edge_count < ROOM) edges[edge_count++] = avr->cycle << 2 | now;
    outputs = now;
}

static void on_sleep(avr_t *_, avr_cycle_count_t cycles) { sample(); }
static void on_compare(avr_irq_t *irq, uint32_t value, void *_) { compare = value & 1; }
static void on_byte(avr_irq_t *irq, uint32_t byte, void *_) { if (sent < ROOM) outgoing[sent++] = byte; }
static void on_flow(avr_irq_t *irq, uint32_t value, void *off) { paused = off != NULL; }
static void quiet(avr_t *_, const int level, const char *format, va_list arguments) {}
static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static void wire_up(void) {
    uint32_t flags = 0;
    /* INT0 and INT1 are unused, and polling their pins at every cycle is slow. */
    for (int n = 0; n < 2; n++) avr_extint_set_strict_lvl_trig(avr, n, 0);
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
    /* An open input is high only if the firmware pulls it up. */
    avr_ioport_external_t low = {.name = 'D', .mask = grounded, .value = 0};
    avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &low);
    for (int pin = 2; pin < 7; pin++) {
        int high = !(grounded >> pin & 1) && avr->data[PORTD] >> pin & 1;
        avr_irq_t *irq = avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('D'), pin);
        irq->value = !high; /* simavr drops a repeated value, even after a reset has wiped the pin. */
        avr_raise_irq(irq, high);
    }
    avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_ADC0 + PIN_KNOB), knob_mv);
}

void chip_open(const uint8_t *flash, int entry) {
    avr_global_logger_set(quiet);
    avr = avr_make_mcu_by_name("atmega328p");
    avr_init(avr);
    memcpy(avr->flash, flash, avr->flashend + 1);
    avr->pc = avr->reset_pc = entry;
    avr->codeend = avr->flashend;
    avr->frequency = 16000000;
    avr->vcc = avr->avcc = avr->aref = 5000;
    avr->sleep = on_sleep;
    fed = queued = sent = edge_count = outputs = 0;
    paused = 1;
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_TIMER_GETIRQ('1'), TIMER_IRQ_OUT_COMP), on_compare, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_byte, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_flow, NULL);
    avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_flow, avr);
}

void chip_inputs(int pins, int millivolts) {
    grounded = pins;
    knob_mv = millivolts;
    wire_up();
}

void chip_reset(void) {
    avr_reset(avr);
    avr->data[MCUSR] = 2; /* By the reset pin, which is what makes a bootloader listen. */
    wire_up();
    sample();
}

/* Sends the program into an endless loop, from its sleep and so from outside any interrupt. */
void chip_hang(int interrupts_off) {
    static const uint8_t cli_then_loop[] = {0xF8, 0x94, 0xFF, 0xCF};
    while (avr->state != cpu_Sleeping) avr_run(avr);
    memcpy(avr->flash + 0x6000, cli_then_loop, sizeof cli_then_loop);
    avr->pc = interrupts_off ? 0x6000 : 0x6002;
    avr->state = cpu_Running;
}

void chip_feed(const uint8_t *bytes, int count) {
    if (fed == queued) fed = queued = 0;
    for (int i = 0; i < count && queued < ROOM; i++) incoming[queued++] = bytes[i];
}

/* Bytes arrive at the line's own pace: ten bits each at 115200 baud. */
void chip_run(uint64_t until) {
    static uint64_t next_byte;
    if (next_byte > avr->cycle + 1389) next_byte = 0;
    while (avr->cycle < until && avr->state != cpu_Done && avr->state != cpu_Crashed) {
        if (fed < queued && !paused && avr->cycle >= next_byte) {
            avr_raise_irq(uart(UART_IRQ_INPUT), incoming[fed++]);
            next_byte = avr->cycle + 1389;
        }
        avr_run(avr);
        if (avr->pc == avr->reset_pc) wire_up();
        sample();
    }
}

int chip_take_bytes(uint8_t *to) {
    int count = sent;
    memcpy(to, outgoing, count);
    sent = 0;
    return count;
}

int chip_take_edges(uint64_t *to) {
    int count = edge_count;
    memcpy(to, edges, count * sizeof *edges);
    edge_count = 0;
    return count;
}

uint64_t chip_cycle(void) { return avr->cycle; }
int chip_pc(void) { return avr->pc; }
int chip_unread(void) { return queued - fed; }
