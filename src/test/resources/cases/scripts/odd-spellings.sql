-- Spellings that public scripts use and SQL Server accepts.
IF 1 = 0 BEGIN ALTER DATABASE Absent SET SINGLE_USER WITH ROLLBACK IMMEDIATE; DROP DATABASE Absent; END
create database Odd
go
use odd
create table Kind (id INTEGER identity primary key, [name] [varchar] (20), state char (2), date date, port int, text text,)
create table Thing (id int primary key, kind int references Kind, [__$note] int, __$other int)
create user Reader without login
GRANT SELECT ON SCHEMA :: dbo TO Reader
EXEC SYS.SP_CDC_ENABLE_DB
EXEC sys.sp_cdc_enable_table dbo, KIND, @Role_Name = 'null', @capture_instance = 'kind-v1', @filegroup_name = '', @index_name = DEFAULT
EXEC sys.sp_cdc_enable_table dbo, Thing, @role_name = Reader, @allow_partition_switch = 1
insert Kind (name, date) values ('a', '02-Jan-2027')
go
declare @name varchar (20)
declare #walk cursor for select name from cdc.[kind-v1_CT] where __$operation = 2
open #walk fetch next from #walk into @name close #walk deallocate #walk
select @name, len (@name), (select date from Kind)
select capture_instance, role_name from cdc.change_tables order by 1
select count (*) from sys.sysusers where name = 'Reader'
--= a | 1 | 2027-01-02
--= dbo_Thing | Reader
--= kind-v1 | null
--= 1
go
