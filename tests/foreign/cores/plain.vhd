-- An LC-3 without TRAP, RTI, LDI and STI, on an asynchronous memory. It is correct while `bug` is 0.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity Plain is
  generic (bug : integer := 0);
  port (
    clk, reset : in  std_logic;
    address    : out std_logic_vector(15 downto 0);
    we         : out std_logic;
    wdata      : out std_logic_vector(15 downto 0);
    rdata      : in  std_logic_vector(15 downto 0)
  );
end;

architecture behaviour of Plain is
  subtype word is signed(15 downto 0);
  type words is array (0 to 7) of word;
  signal reg                                    : words := (others => x"0000");
  signal pc, ir, sr1, operand, near, at, result : word;
  signal nzp                                    : signed(2 downto 0);
  signal opcode                                 : integer range 0 to 15;
  signal executing                              : boolean;
begin
  opcode  <= to_integer(unsigned(ir(15 downto 12)));
  sr1     <= reg(to_integer(unsigned(ir(8 downto 6))));
  operand <= resize(ir(4 downto 0), 16) when ir(5) = '1' else reg(to_integer(unsigned(ir(2 downto 0))));
  near    <= pc + ir(8 downto 0);
  at      <= pc when not executing else sr1 + ir(5 downto 0) when ir(14) = '1' else near;
  address <= std_logic_vector(at);
  wdata   <= std_logic_vector(reg(to_integer(unsigned(ir(11 downto 9)))));
  we      <= '1' when executing and (opcode = 3 or opcode = 7) else '0';

  with opcode select result <=
    sr1 + operand + bug when 1,
    sr1 and operand     when 5,
    not sr1             when 9,
    near                when 14,
    signed(rdata)       when others;

  process (clk) begin
    if rising_edge(clk) then
      executing <= not executing;
      if reset = '1' then
        pc <= x"3000";
        executing <= false;
      elsif not executing then
        ir <= signed(rdata);
        pc <= pc + 1;
      else
        case opcode is
          when 1 | 2 | 5 | 6 | 9 | 14 =>
            reg(to_integer(unsigned(ir(11 downto 9)))) <= result;
            if result < 0 then nzp <= "100"; elsif result = 0 then nzp <= "010"; else nzp <= "001"; end if;
          when 0 => if ir(11 downto 9) = "111" or (ir(11 downto 9) and nzp) /= 0 then pc <= near; end if;
          when 12 => pc <= sr1;
          when 4 =>
            reg(7) <= pc;
            if ir(11) = '1' then pc <= pc + ir(10 downto 0); else pc <= sr1; end if;
          when others => null;
        end case;
      end if;
    end if;
  end process;
end;
