static uint16_t _crc_xmodem_update(uint16_t crc, uint8_t byte) {
    crc ^= byte << 8;
    for (int bit = 0; bit < 8; bit++) crc = crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1;
    return crc;
}
