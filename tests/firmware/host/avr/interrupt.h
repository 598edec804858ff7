/* As much of the chip as link.c needs, so that its parser can be fuzzed on the host. */
#include <stdint.h>

#define F_CPU 16000000UL
#define _BV(bit) (1 << (bit))
#define ISR(vector) static void vector(void)
enum { U2X0, UCSZ00, UCSZ01, RXEN0, TXEN0, RXCIE0, UDRIE0 };
static uint8_t UBRR0, UCSR0A, UCSR0B, UCSR0C, UDR0;
char *ultoa(unsigned long number, char *to, int base);
