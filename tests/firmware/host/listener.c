/* The firmware's own parser: bytes come in on standard input, and each order it would obey goes out. */
#include <stdio.h>

#include "link.c"

void motor_go(uint32_t run, uint32_t stamp, uint32_t level, uint32_t ms) {
    printf("Go %u %u %u %u\n", run, stamp, level, ms);
}
void motor_renew(uint32_t run, uint32_t stamp) { printf("Renew %u %u\n", run, stamp); }
void motor_stop(uint32_t run) { printf("Stop %u\n", run); }
void motor_clear(uint32_t stamp) { printf("Clear %u\n", stamp); }
char *ultoa(unsigned long number, char *to, int base) { abort(); }

int main(void) {
    for (int byte; (byte = getchar()) != EOF; link_listen()) {
        UDR0 = byte;
        USART_RX_vect();
    }
}
